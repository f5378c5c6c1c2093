from django.urls import path, re_path

from puzzles.races.api import events, making, results, room
from puzzles.races.views import entries, home, projector, race
from puzzles.races.views import results as result_pages

pages = [
    path("races/", home.races_page, name="races"),
    # People type this one, so a slash at its end is forgiven.
    re_path(r"^r/(?P<code>[^/]+)/?$", race.race_page, name="race"),
    path("r/<str:code>/qr.svg", race.qr_code, name="race_qr"),
    path("r/<str:code>/projector/", projector.projector_page, name="race_projector"),
    path("r/<str:code>/results.csv", result_pages.results_file, name="race_csv"),
    path("r/<str:code>/boards/", result_pages.boards_panel, name="race_boards"),
    path("r/<str:code>/boards/<int:number>/", result_pages.board_page, name="race_board"),
    path("races/runs/<uuid:run_id>/", entries.run_page, name="race_run"),
    path(
        "attempts/<uuid:attempt_id>/challenge/", entries.challenge_attempt, name="challenge_attempt"
    ),
]

api = [
    path("races/", making.RacesView.as_view(), name="races"),
    path("races/<str:code>/", room.RaceView.as_view(), name="race"),
    path("races/<str:code>/events/", events.EventsView.as_view(), name="race_events"),
    path("races/<str:code>/join/", room.JoinView.as_view(), name="race_join"),
    path("races/<str:code>/leave/", room.LeaveView.as_view(), name="race_leave"),
    path("races/<str:code>/start/", room.StartView.as_view(), name="race_start"),
    path("races/<str:code>/end/", room.EndView.as_view(), name="race_end"),
    path("races/<str:code>/lock/", room.LockView.as_view(), name="race_lock"),
    path("races/<str:code>/remove/", room.RemoveView.as_view(), name="race_remove"),
    path("races/<str:code>/readmit/", room.ReadmitView.as_view(), name="race_readmit"),
    path("races/<str:code>/rematch/", making.RematchView.as_view(), name="race_rematch"),
    path("races/<str:code>/results/", results.ResultsView.as_view(), name="race_results"),
]
