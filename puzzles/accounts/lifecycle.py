"""Making, changing and deleting accounts."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from enum import Enum, auto

from django.contrib import auth
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils.translation import gettext, gettext_lazy

from puzzles.accounts import addresses, erasing
from puzzles.core import locks, player_hooks, screening
from puzzles.core.errors import Conflict, Invalid, Withheld
from puzzles.players import names
from puzzles.players.models import Player

MAX_EMAIL_LENGTH = 254
NO_MATCH = gettext_lazy("That name and password do not match.")
NOT_AN_ADDRESS = gettext_lazy("Sign in with your name, not your email address.")
SWITCHED_OFF = gettext_lazy("This account has been switched off. Ask whoever runs the site.")


class Proven(Enum):
    """In place of the password, from a caller that has just checked one of the ways in."""

    JUST_NOW = auto()


Proof = str | Proven


def create_account(
    name: str, password: str | None, email: str = "", *, player_id: int | None = None
) -> Player:
    """With no password, the caller adds another way in, in the same transaction."""
    player = Player(pk=player_id, username=_clean_name(name), email=clean_email(email))
    if password is None:
        player.set_unusable_password()
    else:
        choose_password(player, password)
    with _claiming_a_name():
        player.save(force_insert=True)
        addresses.note_new(player)
    return player


def authenticate(name: str, password: str) -> Player:
    if is_an_address(name):
        raise Withheld("wrong_password", str(NOT_AN_ADDRESS))
    player = auth.authenticate(username=name, password=password)
    if isinstance(player, Player):
        return player
    if is_switched_off(name, password):
        raise Withheld("switched_off", str(SWITCHED_OFF))
    raise Withheld("wrong_password", str(NO_MATCH))


def is_an_address(name: str) -> bool:
    """No name may hold an @."""
    return "@" in name


def is_switched_off(name: str, password: str) -> bool:
    """Django turns an inactive account away as if its password were wrong."""
    try:
        player = Player.objects.get_by_natural_key(name)
    except Player.DoesNotExist:
        return False
    return not player.is_active and player.check_password(password)


def rename(player: Player, name: str) -> None:
    name = _clean_name(name, player)
    with _claiming_a_name():
        locks.lock_player(player)
        Player.objects.filter(pk=player.pk).update(username=name, name_key=names.name_key(name))
    player.refresh_from_db(fields=["username", "name_key"])


def change_email(player: Player, email: str, password: Proof) -> None:
    """An empty address removes it. A new one can reset the password once it is confirmed."""
    email = clean_email(email)
    require_password(player, password)
    if email == player.email.lower():
        return
    player.email = email
    with transaction.atomic():
        locks.lock_player(player)
        player.save(update_fields=["email"])
        addresses.note_new(player)


def change_password(player: Player, new_password: str, password: Proof) -> None:
    require_password(player, password)
    set_password(player, new_password)


def set_password(player: Player, new_password: str) -> None:
    choose_password(player, new_password)
    save_password(player)


@transaction.atomic
def save_password(player: Player) -> None:
    """Store a password that has already been hashed, which is too slow for a transaction."""
    locks.lock_player(player)
    player.save(update_fields=["password"])
    revoke_tokens(player)


@transaction.atomic
def sign_out_everywhere(player: Player) -> None:
    """Ends what a new password would: sessions, their reminders, and tokens."""
    locks.lock_player(player)
    Player.objects.filter(pk=player.pk).update(sign_outs=F("sign_outs") + 1)
    player.refresh_from_db(fields=["sign_outs"])
    revoke_tokens(player)


def revoke_tokens(player: Player) -> None:
    """Every change of password calls this: anyone who knew the old one could have made a token."""
    player.api_tokens.all().delete()


def require_password(player: Player, password: Proof) -> None:
    if password is Proven.JUST_NOW:
        return
    if not player.has_usable_password():
        raise Withheld(
            "proof_needed",
            gettext("This account has no password. Do this in Settings, in a browser."),
        )
    if not player.check_password(password):
        raise Withheld("wrong_password", gettext("That is not your current password."))


@transaction.atomic
def delete_account(player: Player, now: datetime) -> None:
    """Remove a player and all their results, and hand on the leagues that they own."""
    locks.lock_players([player.pk])
    if locks.has_vanished(player.pk):
        return
    for feature in player_hooks.registered():
        if feature.before_deletion:
            feature.before_deletion(player, now)
    erasing.erase([player.pk])


def clean_email(email: str) -> str:
    email = email.strip().lower()
    if len(email) > MAX_EMAIL_LENGTH:
        raise Invalid("bad_email", gettext("That is too long for an email address."))
    if email:
        with _refusing_as("bad_email"):
            validate_email(email)
    return email


def _clean_name(name: str, player: Player | None = None) -> str:
    with _refusing_as("bad_name"):
        screening.validate_player_name(name, player)
    return names.tidy(name)


def choose_password(player: Player, password: str) -> None:
    with _refusing_as("weak_password"):
        validate_password(password, player)
    player.set_password(password)


@contextmanager
def _refusing_as(code: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Invalid(code, " ".join(error.messages)) from None


@contextmanager
def _claiming_a_name() -> Iterator[None]:
    """Only the database can say who came first, when two people want one name at once."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise Conflict("name_taken", str(names.NAME_TAKEN)) from None
