"""What each lesson of the first track shows and asks before its drills."""

from collections.abc import Callable
from functools import cache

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


@cache
def beats_of(slug: str) -> list[Beat]:
    return _SCRIPTS[slug]().beats
