from django.urls import URLPattern, path

from puzzles.languages import views

pages = [path("language/", views.picker, name="language")]

api: list[URLPattern] = []
