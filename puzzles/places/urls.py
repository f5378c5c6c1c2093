from django.urls import URLPattern, path

from puzzles.places import views

pages = [
    path("compete/", views.compete_page, name="compete"),
    path("more/", views.more_page, name="more"),
]

api: list[URLPattern] = []
