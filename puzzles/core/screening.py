"""Blocked words and reserved names: the one check of every name that strangers can see.

It is apart from `names.validate_name`, so that an operator can still call an account "admin",
and an account keeps a name that was allowed when it was chosen.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext

from puzzles.core import labels, site
from puzzles.core.errors import Invalid
from puzzles.models.abuse import BlockedWords
from puzzles.players import names
from puzzles.players.models import Player
from puzzles.players.spellings import NameList, WordList


@dataclass(frozen=True)
class Screen:
    blocked_words: str
    site_name: str

    @classmethod
    def current(cls) -> "Screen":
        return cls(BlockedWords.current().words, site.name())

    def blocks(self, name: str) -> bool:
        return _word_list(self.blocked_words).is_in(name)

    def reserves(self, name: str) -> bool:
        return _name_list(self.site_name, _titles(*dict(settings.LANGUAGES))).has(name)


def validate_player_name(name: str, player: Player | None = None) -> None:
    """For an account's name or a nickname. `player` may go on using the name that they have."""
    names.validate_name(name)
    key = names.name_key(name)
    if player and key == player.name_key:
        return
    screen = Screen.current()
    if screen.blocks(name) or (player and player.name_resets.filter(old_key=key).exists()):
        raise ValidationError(_not_allowed())
    if Player.objects.reset_from(name).exists():
        raise ValidationError(names.NAME_TAKEN)
    if screen.reserves(name):
        raise ValidationError(gettext("That name is reserved. Please choose another."))


def clean_public_label(text: str, max_length: int) -> str:
    """For a league, team or race. Nobody is taken for a team, so one may be "Admin"."""
    label = labels.clean_label(text, max_length)
    require_allowed(label, "bad_name")
    return label


def require_allowed(label: str, code: str) -> None:
    if _word_list(BlockedWords.current().words).is_in(label):
        raise Invalid(code, _not_allowed())


def _not_allowed() -> str:
    return gettext("That name is not allowed here. Please choose another.")


@lru_cache(maxsize=1)
def _word_list(words: str) -> WordList:
    return WordList(words.splitlines())


@lru_cache(maxsize=1)
def _name_list(site_name: str, titles: frozenset[str]) -> NameList:
    return NameList([site_name, *titles])


@cache
def _titles(*languages: str) -> frozenset[str]:
    titles = set()
    for language in languages:
        with translation.override(language):
            titles |= {
                gettext("Anonymous"),
                # Translators: No player may take this as a name. Give the usual short word.
                gettext("Admin"),
                # Translators: No player may take this as a name. Give the usual word.
                gettext("Administrator"),
                # Translators: No player may take this as a name. Give the usual word.
                gettext("Moderator"),
            }
    return frozenset(titles)
