from django.urls import path

from puzzles.packs import views
from puzzles.packs.api import PackBoardView, PacksView, PackView

pages = [
    path("packs/", views.packs_page, name="packs"),
    path("packs/<slug:slug>/", views.pack_page, name="pack"),
    path("packs/<slug:slug>/boards/<int:number>/", views.play_board, name="pack_play"),
]

api = [
    path("packs/", PacksView.as_view(), name="packs"),
    path("packs/<slug:slug>/", PackView.as_view(), name="pack"),
    path("packs/<slug:slug>/boards/<int:number>/", PackBoardView.as_view(), name="pack_play"),
]
