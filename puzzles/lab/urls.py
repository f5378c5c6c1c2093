from django.urls import path

from puzzles.lab.api.composing import FillView, FitView, LettersView
from puzzles.lab.api.solving import AnalyseView, ReadView, SolveView, TimeMethodView
from puzzles.lab.views import lab_page

pages = [path("lab/", lab_page, name="lab")]

api = [
    path("solve/", SolveView.as_view(), name="solve"),
    path("lab/analyse/", AnalyseView.as_view(), name="analyse"),
    path("lab/time/", TimeMethodView.as_view(), name="time_method"),
    path("lab/read/", ReadView.as_view(), name="read_boards"),
    path("lab/fit/", FitView.as_view(), name="fit"),
    path("lab/fill/", FillView.as_view(), name="fill_outline"),
    path("lab/letters/", LettersView.as_view(), name="letters"),
]
