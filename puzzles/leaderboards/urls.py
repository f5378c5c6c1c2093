from django.urls import path

from puzzles.core.periods import Span
from puzzles.leaderboards.api import day, periods, profiles
from puzzles.leaderboards.views import profile, tables

pages = [
    path("leaderboards/", tables.day_page, name="leaderboards"),
    path("leaderboards/<date:day>/", tables.day_page, name="leaderboard_day"),
    *(
        path(f"leaderboards/{span}/", tables.period_page, {"span": span}, f"standings_{span}")
        for span in Span
    ),
    path("leaderboards/streaks/", tables.streaks_page, name="standings_streaks"),
    path("me/", profile.own_page, name="my_profile"),
    path("players/<int:player_id>/", profile.public_page, name="profile"),
]


api = [
    path("daily/<date:day>/leaderboard/", day.DayTableView.as_view(), name="leaderboard"),
    *(
        path(
            f"standings/{span}/",
            periods.PeriodTableView.as_view(span=span),
            name=f"standings_{span}",
        )
        for span in Span
    ),
    path("standings/streaks/", periods.StreakTableView.as_view(), name="standings_streaks"),
    path("me/", profiles.MeView.as_view(), name="me"),
    path("me/history/", profiles.MyHistoryView.as_view(), name="my_history"),
    path("players/<int:player_id>/", profiles.ProfileView.as_view(), name="profile"),
    path("players/<int:player_id>/history/", profiles.HistoryView.as_view(), name="history"),
]
