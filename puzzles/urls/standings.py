from django.urls import path

from puzzles.api import leaderboard, moderation, profiles, standings
from puzzles.domain.periods import Span
from puzzles.views import leaderboards, profile

pages = [
    path("leaderboards/", leaderboards.day_page, name="leaderboards"),
    path("leaderboards/<date:day>/", leaderboards.day_page, name="leaderboard_day"),
    *(
        path(f"leaderboards/{span}/", leaderboards.period_page, {"span": span}, f"standings_{span}")
        for span in Span
    ),
    path("leaderboards/streaks/", leaderboards.streaks_page, name="standings_streaks"),
    path("me/", profile.own_page, name="my_profile"),
    path("players/<int:player_id>/", profile.public_page, name="profile"),
]

_PLAYER = "moderation/players/<int:player_id>"
_RESULT = "moderation/results/<uuid:attempt_id>"

api = [
    path("daily/<date:day>/leaderboard/", leaderboard.DayTableView.as_view(), name="leaderboard"),
    *(
        path(
            f"standings/{span}/",
            standings.PeriodTableView.as_view(span=span),
            name=f"standings_{span}",
        )
        for span in Span
    ),
    path("standings/streaks/", standings.StreakTableView.as_view(), name="standings_streaks"),
    path("me/", profiles.MeView.as_view(), name="me"),
    path("me/history/", profiles.MyHistoryView.as_view(), name="my_history"),
    path("players/<int:player_id>/", profiles.ProfileView.as_view(), name="profile"),
    path("players/<int:player_id>/history/", profiles.HistoryView.as_view(), name="history"),
    path("moderation/players/", moderation.PlayersView.as_view(), name="moderation_players"),
    path(f"{_PLAYER}/hide/", moderation.HideView.as_view(), name="hide_player"),
    path(f"{_PLAYER}/unhide/", moderation.UnhideView.as_view(), name="unhide_player"),
    path("moderation/results/", moderation.ResultsView.as_view(), name="moderation_results"),
    path("moderation/fast-solves/", moderation.FastSolvesView.as_view(), name="fast_solves"),
    path(f"{_RESULT}/strike/", moderation.StrikeView.as_view(), name="strike_result"),
    path(f"{_RESULT}/restore/", moderation.RestoreView.as_view(), name="restore_result"),
    path(f"{_RESULT}/approve/", moderation.ApproveView.as_view(), name="approve_result"),
]
