from django.urls import path

from puzzles.homework import api as api_views
from puzzles.homework.views import grid, pupil, setting, sheets, work

_CLASS = "leagues/<uuid:league_id>/"
_WORK = f"{_CLASS}homework/<uuid:assignment_id>/"
_TRY = f"{_CLASS}tries/<uuid:attempt_id>/"

pages = [
    path(f"{_CLASS}homework/", work.list_page, name="assignments"),
    path(f"{_CLASS}homework/new/", setting.new_page, name="assignment_new"),
    path(_WORK, work.assignment_page, name="assignment"),
    path(f"{_WORK}boards/<int:number>/", work.play_board, name="assignment_play"),
    path(f"{_WORK}edit/", setting.edit_page, name="assignment_edit"),
    path(f"{_WORK}delete/", setting.delete_page, name="assignment_delete"),
    path(f"{_WORK}changes/", grid.changes, name="assignment_changes"),
    path(f"{_WORK}csv/", grid.csv_file, name="assignment_csv"),
    path(f"{_WORK}<int:player_id>/<int:number>/", pupil.open_cell, name="assignment_cell"),
    path(f"{_WORK}worksheet/", sheets.assignment_worksheet, name="assignment_worksheet"),
    path(f"{_WORK}key/", sheets.assignment_key, name="assignment_key"),
    path(f"{_CLASS}history/<int:player_id>/", pupil.history_page, name="pupil_history"),
    path(_TRY, pupil.try_page, name="pupil_try"),
    path(f"{_TRY}result/", pupil.try_panel, name="pupil_try_result"),
    path("packs/<slug:slug>/worksheet/", sheets.pack_worksheet, name="pack_worksheet"),
    path("packs/<slug:slug>/key/", sheets.pack_key, name="pack_key"),
]

_ASSIGNMENT = "assignments/<uuid:assignment_id>/"

api = [
    path(f"{_CLASS}assignments/", api_views.AssignmentsView.as_view(), name="assignments"),
    path(_ASSIGNMENT, api_views.AssignmentView.as_view(), name="assignment"),
    path(
        f"{_ASSIGNMENT}boards/<int:number>/",
        api_views.AssignmentBoardView.as_view(),
        name="assignment_play",
    ),
]
