from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from puzzles.accounts.views import guest_choice
from puzzles.players.models import Player


@receiver(user_logged_in)
def _meet_guest(request: HttpRequest, user: Player, **_: Any) -> None:
    guest_choice.meet_guest(request, user)
