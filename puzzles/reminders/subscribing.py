"""Turning a browser's reminder on and off."""

from datetime import datetime
from typing import TypedDict

from django.db import transaction
from django.db.models import QuerySet

from puzzles.core import locks, rows
from puzzles.core.prepared import prepared
from puzzles.models import Attempt
from puzzles.models.reminders import Reminder
from puzzles.players.models import Player
from puzzles.reminders import endpoints, hours, keys

MOST_DEVICES = 10
OFFERED_AFTER_DAILIES = 3


class Keys(TypedDict):
    p256dh: str
    auth: str


class Subscription(TypedDict):
    endpoint: str
    keys: Keys


def turn_on(
    player: Player,
    subscription: Subscription,
    hour: int,
    time_zone: str,
    *,
    site_host: str,
    device: str,
    now: datetime,
) -> Reminder:
    """A browser has one reminder, so this replaces any that it had, even another player's."""
    endpoint = subscription["endpoint"]
    endpoints.service_of(endpoint)
    p256dh, auth = keys.checked(**subscription["keys"])
    fields = {
        "player": player,
        "p256dh": p256dh,
        "auth": auth,
        "hour": hour,
        "time_zone": time_zone,
        "site_host": site_host,
        "device": device,
        "sign_in": player.get_session_auth_hash(),
        "asked_at": now,
        "due_at": hours.following(hour, hours.checked_zone(time_zone), now),
        "sent_since_visit": 0,
    }
    with transaction.atomic():
        locks.lock_player(player)
        _on_device(device).exclude(endpoint=endpoint).delete()
        reminder, _ = Reminder.objects.update_or_create(endpoint=endpoint, defaults=fields)
        oldest = Reminder.objects.filter(player=player).order_by("-asked_at", "-pk")[MOST_DEVICES:]
        Reminder.objects.filter(pk__in=oldest.values("pk")).delete()
    return reminder


def turn_off(player: Player, endpoint: str | None) -> None:
    """On one browser, or with no endpoint on all of them."""
    reminders = Reminder.objects.filter(player=player)
    (reminders if endpoint is None else reminders.filter(endpoint=endpoint)).delete()


def sign_out(device: str) -> None:
    _on_device(device).delete()


def note_visit(player_id: int, device: str, sign_in: str | None) -> None:
    """Most pages call this, so it writes only when there is something to change."""
    for reminder in rows.find_all(Reminder, "player", [player_id]):
        if reminder.sent_since_visit:
            rows.update(Reminder, reminder.pk, sent_since_visit=0)
        # The browser on which a password is changed stays signed in.
        if device and reminder.device == device and sign_in not in (None, reminder.sign_in):
            rows.update(Reminder, reminder.pk, sign_in=sign_in)


def is_worth_offering(player: Player) -> bool:
    """Only dailies played on their own day count, so a first visit is never enough."""
    has_played_enough = len(_first_dailies(player.pk)) == OFFERED_AFTER_DAILIES
    return has_played_enough and rows.find(Reminder, player=player.pk) is None


@prepared
def _first_dailies(player_id: int) -> QuerySet[Attempt, int | None]:
    on_time = Attempt.objects.filter(player=player_id, on_time=True)
    return on_time.values_list("daily", flat=True)[:OFFERED_AFTER_DAILIES]


def _on_device(device: str) -> QuerySet[Reminder]:
    return Reminder.objects.filter(device=device) if device else Reminder.objects.none()
