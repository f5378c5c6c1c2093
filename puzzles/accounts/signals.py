from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from puzzles.accounts import guests
from puzzles.players.models import Player
from puzzles.web.identity import GUEST_KEY, session_guest


@receiver(user_logged_in)
def _adopt_guest(request: HttpRequest, user: Player, **_: Any) -> None:
    if guest := session_guest(request):
        guests.merge(guest, user, timezone.now())
        del request.session[GUEST_KEY]
