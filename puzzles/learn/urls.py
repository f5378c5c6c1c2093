from django.urls import path

from puzzles.learn import views
from puzzles.learn.api import DrillView, ProgressView

pages = [
    path("learn/", views.learn_page, name="learn"),
    path("learn/census/", views.census_page, name="census"),
    path("learn/<slug:slug>/", views.lesson_page, name="lesson"),
    path("rules/", views.rules_page, name="rules"),
]

api = [
    path("lessons/progress/", ProgressView.as_view(), name="lesson_progress"),
    path("lessons/<slug:slug>/drills/", DrillView.as_view(), name="drill"),
]
