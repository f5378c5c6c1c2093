"""Making playable boards from a drawing, for the lab and for the desk's editor."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from math import sqrt
from random import Random
from time import thread_time
from typing import Any, Self
from unicodedata import normalize

from django.utils.translation import gettext

from puzzles.core.errors import Invalid, Withheld
from puzzles.daily import recipes
from puzzles.models.puzzle import MAX_SIDE, MIN_SIDE
from puzzles.play import disclosure
from puzzles.players.models import Player
from solver import Board, GenerationError, Geometry
from solver.compose import letters
from solver.compose.variants import Fit, Variant, fit_any, variants_of
from solver.difficulty import rate
from solver.generator import generate
from solver.gf2 import eliminate
from solver.symmetry import canonical_key, is_symmetric

OFFERED = 4
FREEDOMS = ("shift", "pad", "invert")

# On a 5×5 board. A label alone would allow a Medium of par 40, which is long rather than fun.
_PARS = {"easy": (3, 4), "medium": (5, 7), "hard": (6, 10), "expert": (6, 13)}
_EFFORT_WITH_FREEDOMS = 1.3
_FILLING_SECONDS = 0.6


@dataclass(frozen=True)
class Aim:
    par: tuple[int, int] | None = None
    difficulty: str | None = None
    technique: list[str] | None = None
    symmetric: bool = False
    sides: range = range(MIN_SIDE, MAX_SIDE + 1)

    @classmethod
    def of_label(cls, geometry: Geometry, difficulty: str | None, most: int | None) -> Self:
        """Unless `most` says otherwise, the par allowed grows with the board's side."""
        if difficulty is None:
            return cls((1, most) if most else None)
        tokens, (low, high) = geometry.tokens.bit_count(), _PARS[difficulty]
        high = most or round(high * max(1, sqrt(tokens) / 5))
        return cls((max(1, min(low, high, tokens // 4)), high), difficulty)

    @classmethod
    def of_weekday(cls, weekday: int) -> Self:
        """The drawing keeps its own holes, wrap and shape, whatever twist the recipe has."""
        recipe = recipes.recipe_for(weekday)
        return cls(
            par=(recipe.min_par, recipe.max_par),
            technique=None if recipe.allows_any_technique else recipe.techniques,
            symmetric=recipe.symmetric,
            sides=range(recipe.min_side, recipe.max_side + 1),
        )

    def for_solver(self) -> dict[str, Any]:
        return {"par": self.par, "difficulty": self.difficulty, "technique": self.technique}


def fit_picture(
    player: Player | None,
    picture: Board,
    aim: Aim,
    keep: Collection[int],
    freedoms: Collection[str],
    seed: int,
    now: datetime,
) -> dict[str, Any]:
    """A few boards near the picture. Where none meets the aim, the nearest miss."""
    _require_workable(picture.geometry)
    if picture.is_solved:
        raise Invalid("already_solved", gettext("Draw a picture first. This board is all white."))
    if any(cell >= picture.geometry.size for cell in keep):
        raise Invalid("bad_cell", gettext("A locked token is not on this board."))
    disclosure.decline_board_in_play(player, picture, now)
    variants = variants_of(
        picture,
        sorted(filter(picture.geometry.has_token, set(keep))),
        shift="shift" in freedoms,
        pad_to=aim.sides if "pad" in freedoms else None,
        invert="invert" in freedoms,
    )
    found, is_met = fit_any(
        variants,
        rng=Random(seed),
        effort=_EFFORT_WITH_FREEDOMS if variants[1:] else 1,
        symmetric=aim.symmetric and any(is_symmetric(one.picture) for one in variants),
        **aim.for_solver(),
    )
    fits = _offered(player, found, OFFERED if is_met else 1, now)
    if not fits:
        notice = gettext("No board was found. Unlock some tokens, or aim for something else.")
    else:
        miss = "" if is_met else gettext("No board like that was found. This one came closest.")
        notice = f"{miss} {_size_notice([one.board for one in fits], aim)}".strip()
    return {
        "fits": [_describe(one) for one in fits],
        "met": is_met and bool(fits),
        "notice": notice,
    }


def fill_outline(
    player: Player | None, outline: Geometry, aim: Aim, seed: int, now: datetime
) -> dict[str, Any]:
    """A few new boards of the outline's size, holes, wrap and shape."""
    _require_workable(outline)
    boards = sorted(_generated(outline, aim, Random(seed)), key=is_symmetric, reverse=True)
    fits = _offered(player, (Fit(Variant(board), board) for board in boards), OFFERED, now)
    if fits:
        notice = _size_notice(boards, aim)
    else:
        notice = gettext("No board like that was found in this outline. Aim for something else.")
    return {"fits": [_describe(one) for one in fits], "met": bool(fits), "notice": notice}


def picture_of(text: str) -> Board:
    text = "".join(normalize("NFKC", text).split())
    if not 1 <= len(text) <= letters.MAX_CHARACTERS:
        raise Invalid("bad_letters", gettext("Type one, two or three letters or digits."))
    if character := letters.lacking(text):
        sentence = gettext("There is no picture of “%(character)s”. Use A to Z, or 0 to 9.")
        raise Invalid("bad_letters", sentence % {"character": character})
    return letters.picture_of(text)


def _require_workable(geometry: Geometry) -> None:
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in (geometry.width, geometry.height)):
        sentence = gettext("This works on boards with %(low)d to %(high)d tokens a side.")
        raise Invalid("bad_size", sentence % {"low": MIN_SIDE, "high": MAX_SIDE})
    if not eliminate(geometry).provable:
        raise Invalid("unproven", gettext("This board has too many solutions to prove its par."))


def _generated(outline: Geometry, aim: Aim, rng: Random) -> Iterator[Board]:
    """Symmetric and free in turn. A kind that fails is not tried again, since failing is slow."""
    kinds, keys = [aim.symmetric, not aim.symmetric], set[str]()
    deadline = thread_time() + _FILLING_SECONDS
    while kinds and len(keys) < OFFERED and not (keys and thread_time() > deadline):
        symmetric = kinds.pop(0)
        try:
            board = generate(
                outline,
                symmetric=symmetric,
                rng=rng,
                accept=lambda board: canonical_key(board) not in keys,
                **aim.for_solver(),
            )
        except GenerationError:
            continue
        keys.add(canonical_key(board))
        kinds.append(symmetric or aim.symmetric)
        yield board


def _offered(player: Player | None, fits: Iterable[Fit], count: int, now: datetime) -> list[Fit]:
    def is_free(fit: Fit) -> bool:
        try:
            disclosure.decline_board_in_play(player, fit.board, now)
        except Withheld:
            return False
        return True

    return list(islice(filter(is_free, fits), count))


def _size_notice(boards: list[Board], aim: Aim) -> str:
    if all(board.width in aim.sides and board.height in aim.sides for board in boards):
        return ""
    sizes = dict.fromkeys(f"{side}×{side}" for side in (aim.sides[0], aim.sides[-1]))
    return gettext("That day’s recipe asks for another size: %(sizes)s.") % {
        "sizes": "–".join(sizes)
    }


def _describe(fit: Fit) -> dict[str, Any]:
    rating, variant = rate(fit.board), fit.variant
    used = (variant.is_shifted, variant.is_padded, variant.is_inverted)
    return fit.board.as_json() | {
        "par": rating.par,
        "difficulty": rating.label,
        "technique": rating.technique,
        "changed": list(fit.changed),
        "keep": list(variant.keep),
        "used": [name for name, is_used in zip(FREEDOMS, used, strict=True) if is_used],
    }
