from django.urls import URLPattern, path

from puzzles.moderation import api as views

_PLAYER = "moderation/players/<int:player_id>"
_RESULT = "moderation/results/<uuid:attempt_id>"

pages: list[URLPattern] = []

api = [
    path("moderation/players/", views.PlayersView.as_view(), name="moderation_players"),
    path(f"{_PLAYER}/hide/", views.HideView.as_view(), name="hide_player"),
    path(f"{_PLAYER}/unhide/", views.UnhideView.as_view(), name="unhide_player"),
    path("moderation/results/", views.ResultsView.as_view(), name="moderation_results"),
    path("moderation/fast-solves/", views.FastSolvesView.as_view(), name="fast_solves"),
    path(f"{_RESULT}/strike/", views.StrikeView.as_view(), name="strike_result"),
    path(f"{_RESULT}/restore/", views.RestoreView.as_view(), name="restore_result"),
    path(f"{_RESULT}/approve/", views.ApproveView.as_view(), name="approve_result"),
]
