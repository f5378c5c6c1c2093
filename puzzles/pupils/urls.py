from django.urls import path

from puzzles.pupils.api import CodeSignInView, NewCodeView, PupilsView
from puzzles.pupils.views import cards, managing, pupil

_PUPILS = "leagues/<uuid:league_id>/pupils/"
_PUPIL = f"{_PUPILS}<int:player_id>/"

pages = [
    path("class/", pupil.code_page, name="class_code"),
    path("class/logout/", pupil.leave, name="class_logout"),
    path("class/account/", pupil.account_page, name="pupil_account"),
    path(_PUPILS, managing.pupils_page, name="class_pupils"),
    path(f"{_PUPILS}add/", cards.add_page, name="class_pupils_add"),
    path(f"{_PUPILS}cards/", cards.cards_page, name="class_pupils_cards"),
    path(f"{_PUPILS}move/", managing.move_page, name="class_pupils_move"),
    path(f"{_PUPILS}hand-over/", managing.hand_over_page, name="class_pupils_hand_over"),
    path(f"{_PUPILS}delete/", managing.delete_page, name="class_pupils_delete"),
    path(f"{_PUPIL}account/", managing.pupil_page, name="class_pupil"),
    path(f"{_PUPIL}data/", managing.data_file, name="class_pupil_data"),
]

api = [
    path("account/code-login/", CodeSignInView.as_view(), name="code_login"),
    path(_PUPILS, PupilsView.as_view(), name="class_pupils"),
    path(f"{_PUPIL}code/", NewCodeView.as_view(), name="class_pupil_code"),
]
