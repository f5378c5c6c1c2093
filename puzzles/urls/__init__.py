"""Each feature lists its `pages`, and its `api` routes under /api/v1/."""

from django.urls import include, path

from puzzles import features
from puzzles.web import converters  # noqa: F401 - registers <date:>

AREAS = features.load("urls")

urlpatterns = [
    path("api/v1/", include(([route for area in AREAS for route in area.api], "api"))),
    *(route for area in AREAS for route in area.pages),
]
