from django.urls import path

from puzzles.play.api import attempts, daily, hints, review
from puzzles.play.api.practice import PracticeView
from puzzles.play.views import archive, play, practice, result

pages = [
    path("", play.daily_page, name="today"),
    path("daily/<date:day>/", play.daily_page, name="daily"),
    path("archive/", archive.archive_page, name="archive"),
    path("practice/", practice.practice_page, name="practice"),
    path("attempts/<uuid:attempt_id>/", play.attempt_page, name="attempt"),
    path("attempts/<uuid:attempt_id>/result/", result.result_panel, name="attempt_result"),
    path("attempts/<uuid:attempt_id>/again/", play.play_again, name="play_again"),
    path("solves/<uuid:attempt_id>/", play.watch_page, name="watch"),
    path("solves/<uuid:attempt_id>/result/", result.watch_panel, name="watch_result"),
]

api = [
    path("daily/", daily.TodayView.as_view(), name="today"),
    path("daily/<date:day>/", daily.DailyView.as_view(), name="daily"),
    path("daily/<date:day>/attempt/", daily.FirstAttemptView.as_view(), name="first_attempt"),
    path("daily/<date:day>/replay/", daily.ReplayAttemptView.as_view(), name="replay_attempt"),
    path("practice/", PracticeView.as_view(), name="practice"),
    path("attempts/<uuid:attempt_id>/", attempts.AttemptView.as_view(), name="attempt"),
    path("attempts/<uuid:attempt_id>/presses/", attempts.PressesView.as_view(), name="presses"),
    path("attempts/<uuid:attempt_id>/hint/", hints.HintView.as_view(), name="hint"),
    path(
        "attempts/<uuid:attempt_id>/sure-method/",
        hints.SureMethodView.as_view(),
        name="sure_method",
    ),
    path("attempts/<uuid:attempt_id>/preview/", hints.PreviewView.as_view(), name="preview"),
    path("attempts/<uuid:attempt_id>/give-up/", attempts.GiveUpView.as_view(), name="give_up"),
    path("attempts/<uuid:attempt_id>/review/", review.ReviewView.as_view(), name="review"),
    path("solves/<uuid:attempt_id>/", review.WatchView.as_view(), name="watch"),
]
