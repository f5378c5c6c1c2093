from django.urls import URLPattern, path

from puzzles.pictures import views

pages = [
    path("pictures/site.png", views.site_picture, name="site_picture"),
    path("pictures/daily/<date:day>.png", views.daily_picture, name="daily_picture"),
    path("pictures/packs/<slug:slug>.png", views.pack_picture, name="pack_picture"),
    path("pictures/races/<str:code>.png", views.race_picture, name="race_picture"),
    path("attempts/<uuid:attempt_id>/result.png", views.attempt_picture, name="attempt_picture"),
]

api: list[URLPattern] = []
