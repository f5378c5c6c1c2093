"""The packs that every site starts with, made once each by the generator.

Small square boards of low par are few, and the calendar needs them, Mondays most of all. So the
simplest boards here are oblong.
"""

from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Any

from django.utils import translation
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from puzzles.boards import picture_boards, proving
from puzzles.daily import schedule
from puzzles.models import Puzzle
from puzzles.models.packs import StarterPack
from puzzles.packs import curve, editing
from solver import GenerationError, Geometry
from solver.generator import generate, with_holes
from solver.symmetry import canonical_key


@dataclass(frozen=True)
class Step:
    """What one board of a pack is to be."""

    width: int
    height: int
    par: int | tuple[int, int]
    technique: str | None = None
    holes: int = 0
    wrap: bool = False
    shape: str = "cross"
    symmetric: bool | str = False
    picture: str | None = None


@dataclass(frozen=True)
class Starter:
    # It is stored, so that the pack is made only once. Never change one.
    name: str
    title: StrOrPromise
    description: StrOrPromise
    steps: tuple[Step, ...]


_TWISTS: tuple[dict[str, Any], ...] = (
    {"holes": 3},
    {"wrap": True},
    *({"shape": shape} for shape in ("diagonal", "square", "knight")),
)

STARTERS = (
    Starter(
        "first-20",
        # Translators: The first twenty boards to play.
        pgettext_lazy("starter pack", "First 20"),
        pgettext_lazy(
            "starter pack",
            "Start here. Spot the crosses, learn to chase from an edge, and end on your first "
            "guess.",
        ),
        (
            *(Step(width, height, 1) for width, height in ((4, 3), (5, 4))),
            *(Step(width, height, 2, "crosses") for width, height in ((5, 3), (5, 4), (6, 5))),
            *(Step(width, height, 3, "crosses") for width, height in ((6, 3), (6, 4), (6, 5))),
            *(Step(5, 4, par, "chase") for par in (3, 3, 4)),
            *(Step(5, 5, par, "chase") for par in (4, 4, 5, 5, 6, 6)),
            Step(5, 4, 4, "one-guess"),
            *(Step(5, 5, 5, "one-guess") for _ in range(2)),
        ),
    ),
    Starter(
        "classic",
        pgettext_lazy("starter pack", "Classic 5×5"),
        pgettext_lazy(
            "starter pack",
            "Twenty-five tokens and no tricks, from a short chase to boards that take two guesses.",
        ),
        (
            *(Step(5, 5, par, "chase") for par in (4, 5, 5, 6, 6, 7, 8)),
            *(Step(5, 5, par, "one-guess") for par in (5, 6, 6, 7, 8, 9, 10, 11)),
            *(Step(5, 5, par, "two-guesses") for par in (10, 11, 12, 13, 14)),
        ),
    ),
    Starter(
        "twists",
        # Translators: Boards with unusual rules.
        pgettext_lazy("starter pack", "Twists"),
        pgettext_lazy(
            "starter pack",
            "Holes, edges that wrap, and presses that flip other patterns. Meet each, then master "
            "it.",
        ),
        (
            *(Step(5, 5, 2, **twist) for twist in _TWISTS),
            *(Step(5, 5, (3, 4), "chase", **twist) for twist in _TWISTS),
            *(Step(6, 6, (5, 6), "one-guess", **twist) for twist in _TWISTS),
            Step(6, 6, 8, "one-guess", holes=4),
            Step(6, 6, 7, "one-guess", holes=2, wrap=True),
            Step(6, 6, 7, "one-guess", holes=2, shape="knight"),
        ),
    ),
    Starter(
        "showpieces",
        pgettext_lazy("starter pack", "Symmetric showpieces"),
        pgettext_lazy(
            "starter pack",
            "Boards that are good to look at. Solve one part, and symmetry gives you the rest.",
        ),
        tuple(
            Step(side, side, (par, par + 3), technique, symmetric=symmetry)
            for side, par, technique, symmetry in (
                (7, 5, "crosses", "both-mirrors"),
                (8, 4, "crosses", "quarter-turn"),
                (6, 8, "chase", "quarter-turn"),
                (7, 8, "chase", "both-mirrors"),
                (8, 12, "chase", "both-mirrors"),
                (7, 9, "one-guess", "both-mirrors"),
                (9, 13, "one-guess", "both-mirrors"),
                (8, 12, "one-guess", "quarter-turn"),
                (10, 16, "chase", "both-mirrors"),
                (8, 16, "two-guesses", "both-mirrors"),
                (9, 17, "two-guesses", "quarter-turn"),
                (10, 24, "two-guesses", "both-mirrors"),
            )
        ),
    ),
    Starter(
        "pictures",
        pgettext_lazy("starter pack", "Pictures"),
        pgettext_lazy(
            "starter pack", "Every board is a small picture. Solve it to learn its name."
        ),
        tuple(
            Step(7, 7, par, technique, symmetric=True, picture=picture)
            for par, technique, pictures in (
                ((5, 11), "chase", ("octopus", "arrow", "house", "tent", "bat", "alien")),
                ((8, 11), "one-guess", ("magnet", "aeroplane", "trophy", "mushroom", "goblet")),
                ((12, 14), None, ("heart",)),
            )
            for picture in pictures
        ),
    ),
)


def make_next(now: datetime) -> bool:
    """Make and publish one pack that the site has never had. False if there is none."""
    made = set(StarterPack.objects.values_list("name", flat=True))
    starter = next((one for one in STARTERS if one.name not in made), None)
    if starter is None:
        return False
    # Stored in English, and translated for each reader.
    with translation.override(None):
        title, description = str(starter.title), str(starter.description)
    puzzles = puzzles_for(starter, schedule.known_keys())
    with schedule.calendar_lock():
        # A day may have been given one of these boards meanwhile.
        known = schedule.known_keys()
        if StarterPack.objects.get_or_create(name=starter.name)[1]:
            new = Puzzle.objects.bulk_create(one for one in puzzles if one.key not in known)
            editing.publish(editing.create(title, description, new, now), now)
    return True


def puzzles_for(starter: Starter, known: set[str]) -> list[Puzzle]:
    """Unsaved and verified, the easiest first. Seeded, so that every site gets a good curve."""
    puzzles, used = [], set(known)
    for index, step in enumerate(starter.steps):
        try:
            puzzle = _puzzle(step, used, Random(f"{starter.name} {index}"))
        except GenerationError:
            continue  # The site's library has every such board.
        puzzles.append(puzzle)
        used.add(puzzle.key)
    return curve.easiest_first(puzzles)


def _puzzle(step: Step, used: Container[str], rng: Random) -> Puzzle:
    geometry = with_holes(Geometry(step.width, step.height, wrap=step.wrap), step.holes, rng)
    asked: dict[str, Any] = {
        "par": step.par,
        "technique": step.technique,
        "symmetric": step.symmetric,
        "accept": lambda board: canonical_key(board) not in used,
    }
    if step.picture:
        board = picture_boards.board_of(step.picture, geometry, rng, **asked)
    else:
        board = generate(geometry, shape=step.shape, rng=rng, **asked)
    return proving.proven_puzzle(board, Puzzle.Origin.PACK)
