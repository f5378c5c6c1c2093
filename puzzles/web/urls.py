from django.urls import URLPattern, path
from django.views.generic import TemplateView

from puzzles.web.api.schema_view import SchemaView

pages = [
    path("api/schema/", SchemaView.as_view(), name="api_schema"),
    path("api/docs/", TemplateView.as_view(template_name="api/docs.html"), name="api_docs"),
]

api: list[URLPattern] = []
