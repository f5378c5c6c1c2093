from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from puzzles.models.league import League
from puzzles.players.models import Player
from puzzles.pupils import dismissing
from puzzles.pupils.codes import SIGN_IN_LASTS
from puzzles.web.account_cookie import note_guest_answer
from puzzles.web.identity import SIGN_IN_ENDS_KEY


@receiver(user_logged_in)
def _keep_it_short(request: HttpRequest, user: Player, **_: Any) -> None:
    """A pupil is on a shared device, where the next child must not find them signed in."""
    if user.is_pupil:
        request.session.set_expiry(0)
        request.session[SIGN_IN_ENDS_KEY] = (timezone.now() + SIGN_IN_LASTS).isoformat()
        # Lessons that a visitor did wait in the browser, even where the site has no guest.
        note_guest_answer(request, is_mine=False)


@receiver(pre_delete, sender=League)
def _delete_pupils(instance: League, **_: Any) -> None:
    """However a class goes, it leaves no account that nobody could look after."""
    dismissing.dismiss(list(Player.objects.filter(pupil__league=instance)), timezone.now())
