"""What each lesson of the first track shows and asks before its drills."""

from collections.abc import Callable
from functools import cache

from django.utils.translation import get_language

from puzzles.learn.teaching import chasing, guessing, seeing, twists
from puzzles.learn.teaching.script import Beat, Script

_SCRIPTS: dict[str, Callable[[], Script]] = {
    "crosses": seeing.crosses,
    "false-crosses": seeing.false_crosses,
    "corners": seeing.corners,
    "chase": chasing.chase,
    "pencil": chasing.pencil,
    "choosing-the-edge": chasing.choosing_the_edge,
    "one-guess": guessing.one_guess,
    "dropping-a-line": guessing.dropping_a_line,
    "two-guesses": guessing.two_guesses,
    "symmetry": guessing.symmetry,
    "twists": twists.twists,
    "sure-method": chasing.sure_method,
}


def beats_of(slug: str) -> list[Beat]:
    return _beats_in(get_language(), slug)


@cache
def _beats_in(_language: str | None, slug: str) -> list[Beat]:
    """The beats are worded in the active language, so that is part of the key."""
    return _SCRIPTS[slug]().beats
