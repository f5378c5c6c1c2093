from django.urls import path

from puzzles.submissions import views
from puzzles.submissions.api import SubmissionsView, SubmissionView

pages = [
    path("lab/send/", views.send_page, name="send_board"),
    path("lab/sent/", views.sent_page, name="sent_boards"),
    path("lab/sent/<int:submission_id>/withdraw/", views.withdraw, name="withdraw_board"),
]

api = [
    path("submissions/", SubmissionsView.as_view(), name="submissions"),
    path("submissions/<int:submission_id>/", SubmissionView.as_view(), name="submission"),
]
