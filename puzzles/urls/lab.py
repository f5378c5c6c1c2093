from django.urls import path

from puzzles.api import lab
from puzzles.views.lab import lab_page
from puzzles.views.learn import learn_page, rules_page

pages = [
    path("lab/", lab_page, name="lab"),
    path("learn/", learn_page, name="learn"),
    path("rules/", rules_page, name="rules"),
]

api = [
    path("solve/", lab.SolveView.as_view(), name="solve"),
    path("lab/analyse/", lab.AnalyseView.as_view(), name="analyse"),
    path("lab/time/", lab.TimeMethodView.as_view(), name="time_method"),
    path("lab/read/", lab.ReadView.as_view(), name="read_boards"),
]
