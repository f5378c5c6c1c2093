"""What a racer is called. A nickname follows the rules for names, and is unique in its race."""

from itertools import chain, count

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext

from puzzles.core import class_names, screening
from puzzles.core.errors import Conflict, Invalid
from puzzles.models.league import League
from puzzles.models.races import Race, Racer
from puzzles.players import names
from puzzles.players.models import Player
from puzzles.races import changes


def choose(player: Player | None, race: Race, typed: str) -> str:
    """If none is typed, use the account's name where that is allowed, or else "Player 3"."""
    if player and player.is_pupil:
        return free_one_like(race, account_name(player, race))
    if typed.strip():
        nickname = _clean(typed, player)
        _require_free(race, nickname)
        return nickname
    if race.is_live and (player is None or player.is_guest):
        raise Invalid("bad_nickname", gettext("Choose a nickname."))
    if (name := account_name(player, race)) and _is_free(race, name):
        return name
    # Translators: the nickname of someone who typed none. Keep it under 25 characters.
    pattern = gettext("Player %(number)d")
    numbered = (pattern % {"number": number} for number in count(race.racers.count() + 1))
    return next(nickname for nickname in numbered if _is_free(race, nickname))


def account_name(player: Player | None, race: Race) -> str:
    """Empty for a guest, and for an account that is anonymous to this race's room."""
    if player is None or player.is_guest or (player.stays_anonymous and not race.members_only):
        return ""
    return class_names.name_in(race.league, player) if race.league else player.username


def rename(racer: Racer, race: Race, typed: str) -> None:
    """The caller has locked the race."""
    if names.tidy(typed) == racer.nickname:
        return
    nickname = _clean(typed, racer.player)
    if names.name_key(nickname) != racer.nickname_key:
        _require_free(race, nickname)
    racer.nickname, racer.nickname_key = nickname, names.name_key(nickname)
    racer.save(update_fields=["nickname", "nickname_key"])
    changes.touch(race)


def rename_in_league(player: Player, league: League, name: str) -> None:
    """A seat copies a pupil's name, so it must follow when the name changes or leaves the class."""
    _rename_in(league.races.filter(pk__in=player.seats.values("race")), player, name)


def replace_everywhere(player: Player, old: str, new: str) -> None:
    """Rename each seat that copies the account's old name."""
    copies = player.seats.filter(nickname_key=names.name_key(old))
    _rename_in(Race.objects.filter(pk__in=copies.values("race")), player, new)


def _rename_in(races: QuerySet[Race], player: Player, name: str) -> None:
    for race in changes.hold_all(races):
        seat = race.racers.filter(player=player)
        seat.update(nickname_key="")
        nickname = free_one_like(race, name)
        seat.update(nickname=nickname, nickname_key=names.name_key(nickname))
        changes.touch(race)


def free_one_like(race: Race, nickname: str) -> str:
    """The nickname, with a number added if someone else has taken it."""
    suffixes = chain([""], (f" {number}" for number in count(2)))
    options = (nickname[: names.MAX_LENGTH - len(end)].rstrip() + end for end in suffixes)
    return next(option for option in options if _is_free(race, option))


def _clean(typed: str, player: Player | None) -> str:
    try:
        screening.validate_player_name(typed, player)
    except ValidationError as error:
        raise Invalid("bad_nickname", " ".join(error.messages)) from None
    return names.tidy(typed)


def _is_free(race: Race, nickname: str) -> bool:
    return not race.racers.present().filter(nickname_key=names.name_key(nickname)).exists()


def _require_free(race: Race, nickname: str) -> None:
    if not _is_free(race, nickname):
        raise Conflict("nickname_taken", gettext("Someone here has that nickname. Choose another."))
