from django.urls import URLPattern, path

from puzzles.learn import views

pages = [
    path("learn/", views.learn_page, name="learn"),
    path("rules/", views.rules_page, name="rules"),
]

api: list[URLPattern] = []
