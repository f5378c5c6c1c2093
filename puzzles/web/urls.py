from django.urls import URLPattern, path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView

pages = [
    path("api/schema/", SpectacularAPIView.as_view(), name="api_schema"),
    path("api/docs/", TemplateView.as_view(template_name="api/docs.html"), name="api_docs"),
]

api: list[URLPattern] = []
