from django.urls import path

from puzzles.rush import views
from puzzles.rush.api import RushView

pages = [
    path("rush/", views.rush_page, name="rush"),
    path("rush/<uuid:run_id>/", views.run_page, name="rush_run"),
]

api = [path("rush/", RushView.as_view(), name="rush")]
