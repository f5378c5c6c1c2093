from django.urls import path

from puzzles.divisions import api as api_views
from puzzles.divisions import views

pages = [
    path("division/", views.division_page, name="division"),
    path("division/<date:day>/", views.past_week_page, name="division_week"),
    path("accounts/divisions/", views.change_taking_part, name="account_divisions"),
]

api = [
    path("division/", api_views.DivisionView.as_view(), name="division"),
    path("account/divisions/", api_views.TakingPartView.as_view(), name="account_divisions"),
]
