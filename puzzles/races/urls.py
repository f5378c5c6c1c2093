from django.urls import path

from puzzles.races.api import events, making, results, room
from puzzles.races.views import entries

pages = [
    path("races/runs/<uuid:run_id>/", entries.run_page, name="race_run"),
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
    path("races/<str:code>/rematch/", making.RematchView.as_view(), name="race_rematch"),
    path("races/<str:code>/results/", results.ResultsView.as_view(), name="race_results"),
]
