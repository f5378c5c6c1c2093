"""Choosing a race's boards. Making and proving them is slow: hold no transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import median_low
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from puzzles.boards import proving, reading
from puzzles.core.errors import Invalid, Withheld
from puzzles.models import Puzzle
from puzzles.models.races import Race
from puzzles.packs.opening import open_puzzles
from puzzles.packs.playing import published_pack
from puzzles.play import disclosure, practice
from puzzles.players.models import Player
from solver import Board, Geometry
from solver.difficulty import LABELS
from solver.generator.supply import generate_nearest
from solver.symmetry import canonical_key

MAX_BOARDS = 20
RISING = "rising"
DIFFICULTIES = (*LABELS, RISING)


class Level(NamedTuple):
    side: int
    pars: tuple[int, int]


# Smaller than in practice, since a clock is running and most of a room is on phones.
LEVELS = {
    "easy": Level(5, (3, 4)),
    "medium": Level(5, (5, 7)),
    "hard": Level(6, (7, 9)),
    "expert": Level(7, (9, 12)),
}
_RISING_THROUGH = LABELS[:3]


@dataclass(frozen=True)
class Choice:
    """Unsaved, verified puzzles. A race gets its own copies, so a curator cannot change them."""

    puzzles: list[Puzzle]
    difficulty: str = ""
    hand_picked: bool = False
    pack_title: str = ""


def fresh(count: int, difficulty: str, now: datetime) -> Choice:
    _require_count(count)
    return Choice(new_boards(count, difficulty, now), difficulty=difficulty)


def new_boards(count: int, difficulty: str, now: datetime) -> list[Puzzle]:
    """None is a rotation or mirror of another, or of an open or coming daily."""
    if difficulty not in DIFFICULTIES:
        detail = gettext("The difficulty is one of %(values)s.")
        raise Invalid("bad_difficulty", detail % {"values": ", ".join(DIFFICULTIES)})
    taken = practice.reserved_keys(now)
    puzzles = []
    for index in range(count):
        rising = _RISING_THROUGH[index * len(_RISING_THROUGH) // count]
        label = rising if difficulty == RISING else difficulty
        side, pars = LEVELS[label]
        board = generate_nearest(
            Geometry(side, side),
            par=pars,
            difficulty=label,
            accept=lambda board: canonical_key(board) not in taken,
        )
        puzzles.append(proving.proven_puzzle(board, Puzzle.Origin.PRACTICE))
        taken.add(puzzles[-1].key)
    return puzzles


def pasted(host: Player, texts: str | Sequence[str], now: datetime) -> Choice:
    """Every board in a text, or in each of several."""
    if isinstance(texts, str):
        texts = [texts]
    _require_count(len(texts))
    boards = []
    for number, text in enumerate(texts, 1):
        try:
            boards += [board for board, _ in reading.read_boards(text)]
        except Invalid as error:
            raise _about_board(number, len(texts), error) from None
        _require_count(len(boards))
    return by_hand(host, boards, now)


def by_hand(host: Player, boards: Sequence[Board], now: datetime) -> Choice:
    _require_count(len(boards))
    reserved = practice.reserved_keys(now)
    puzzles = []
    for number, board in enumerate(boards, 1):
        try:
            puzzles.append(proving.proven_puzzle(board, Puzzle.Origin.PRACTICE))
            _require_available(host, puzzles[-1], reserved, now)
        except Invalid as error:
            raise _about_board(number, len(boards), error) from None
    return Choice(puzzles, hand_picked=True)


def from_pack(slug: str, now: datetime, count: int | None = None) -> Choice:
    """The pack's first boards: `count` of them, or as many as a race can hold."""
    count = MAX_BOARDS if count is None else count
    _require_count(count)
    pack, reserved = published_pack(slug), practice.reserved_keys(now)
    puzzles = [copy_of(one) for one in open_puzzles(pack) if one.key not in reserved][:count]
    _require_count(len(puzzles))
    return Choice(puzzles, pack_title=pack.title)


def like(race: Race, now: datetime) -> Choice:
    """Fresh boards for a rematch: the same number, and about as hard."""
    labels = race.boards.values_list("puzzle__difficulty", flat=True)
    difficulty = race.difficulty or LABELS[median_low(map(LABELS.index, labels))]
    return fresh(race.board_count, difficulty, now)


def _require_count(count: int) -> None:
    if not 1 <= count <= MAX_BOARDS:
        detail = ngettext(
            "A race or a challenge has 1 to %(count)d board.",
            "A race or a challenge has 1 to %(count)d boards.",
            MAX_BOARDS,
        )
        raise Invalid("bad_count", detail % {"count": MAX_BOARDS})


def _require_available(host: Player, puzzle: Puzzle, reserved: set[str], now: datetime) -> None:
    # One answer for every cause, so that it does not say that a board is a future daily.
    refusal = Invalid(
        "board_unavailable",
        gettext(
            "This board cannot be used in a race or a challenge just now. "
            "Change it, or pick another."
        ),
    )
    if puzzle.key in reserved:
        raise refusal
    try:
        disclosure.decline_own_board(host, puzzle.board, now)
    except Withheld:
        raise refusal from None


def _about_board(number: int, count: int, error: Invalid) -> Invalid:
    # Translators: reason is a sentence that says why this board was refused.
    detail = gettext("Board %(number)s: %(reason)s") % {"number": number, "reason": error.detail}
    return Invalid(error.code, detail) if count > 1 else error


def copy_of(puzzle: Puzzle) -> Puzzle:
    proof = {field: getattr(puzzle, field) for field in proving.PROOF_FIELDS}
    return Puzzle(origin=Puzzle.Origin.PRACTICE, **proving.board_fields(puzzle.board), **proof)
