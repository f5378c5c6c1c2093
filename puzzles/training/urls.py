from django.urls import path

from puzzles.training import views
from puzzles.training.api import NextBoardView, TrainingView

pages = [
    path("train/", views.dashboard, name="train"),
    path("train/board/", views.board_page, name="train_board"),
]

api = [
    path("training/", TrainingView.as_view(), name="training"),
    path("training/next/", NextBoardView.as_view(), name="training_next"),
]
