"""Each area lists its `pages`, and its `api` routes under /api/v1/."""

from django.urls import include, path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView

from puzzles.urls import (
    accounts,
    converters,  # noqa: F401 - registers <date:>
    lab,
    leagues,
    play,
    standings,
)

AREAS = (play, standings, leagues, accounts, lab)

urlpatterns = [
    path("api/schema/", SpectacularAPIView.as_view(), name="api_schema"),
    path("api/docs/", TemplateView.as_view(template_name="api/docs.html"), name="api_docs"),
    path("api/v1/", include(([route for area in AREAS for route in area.api], "api"))),
    *(route for area in AREAS for route in area.pages),
]
