from django.urls import URLPattern, path

from puzzles.runs.api import RunView

pages: list[URLPattern] = []

api = [path("runs/<uuid:run_id>/", RunView.as_view(), name="run")]
