from django.urls import path

from puzzles.moderation.api import views
from puzzles.moderation.views import player_page, table_page

_PLAYER = "moderation/players/<int:player_id>"
_RESULT = "moderation/results/<uuid:attempt_id>"

pages = [
    path("players/<int:player_id>/report/", player_page, name="report_player"),
    path("leaderboards/<date:day>/report/", table_page, name="report_from_table"),
]

api = [
    path("players/<int:player_id>/report/", views.ReportView.as_view(), name="report_player"),
    path("moderation/queue/", views.QueueView.as_view(), name="moderation_queue"),
    path("moderation/players/", views.PlayersView.as_view(), name="moderation_players"),
    path(f"{_PLAYER}/hide/", views.HideView.as_view(), name="hide_player"),
    path(f"{_PLAYER}/unhide/", views.UnhideView.as_view(), name="unhide_player"),
    path(f"{_PLAYER}/reset-name/", views.ResetNameView.as_view(), name="reset_name"),
    path(f"{_PLAYER}/restore-name/", views.RestoreNameView.as_view(), name="restore_name"),
    path(f"{_PLAYER}/dismiss/", views.DismissNameView.as_view(), name="dismiss_name"),
    path(f"{_PLAYER}/reopen/", views.ReopenNameView.as_view(), name="reopen_name"),
    path("moderation/results/", views.ResultsView.as_view(), name="moderation_results"),
    path("moderation/fast-solves/", views.FastSolvesView.as_view(), name="fast_solves"),
    path(f"{_RESULT}/strike/", views.StrikeView.as_view(), name="strike_result"),
    path(f"{_RESULT}/restore/", views.RestoreView.as_view(), name="restore_result"),
    path(f"{_RESULT}/approve/", views.ApproveView.as_view(), name="approve_result"),
    path(f"{_RESULT}/dismiss/", views.DismissResultView.as_view(), name="dismiss_result"),
    path(f"{_RESULT}/reopen/", views.ReopenResultView.as_view(), name="reopen_result"),
]
