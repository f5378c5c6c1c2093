from django.urls import path

from puzzles.lab.api import AnalyseView, ReadView, SolveView, TimeMethodView
from puzzles.lab.views import lab_page

pages = [path("lab/", lab_page, name="lab")]

api = [
    path("solve/", SolveView.as_view(), name="solve"),
    path("lab/analyse/", AnalyseView.as_view(), name="analyse"),
    path("lab/time/", TimeMethodView.as_view(), name="time_method"),
    path("lab/read/", ReadView.as_view(), name="read_boards"),
]
