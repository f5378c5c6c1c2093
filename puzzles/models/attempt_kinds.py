"""The kinds of attempt, and what each allows. Ask `attempt.policy`, and never test the kind."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from django.db import models
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise


class Kind(models.TextChoices):
    FIRST = "first"
    REPLAY = "replay"
    PRACTICE = "practice"
    TEST = "test"
    RATED = "rated"
    RUN = "run"
    PACK = "pack"
    PACK_TEST = "pack_test"
    HOMEWORK = "homework"


class Gate(Enum):
    """What must hold first. `play.disclosure.require` checks it."""

    OPEN = auto()
    ATTEMPT_ENDED = auto()
    # The player's first attempt at this daily has ended, or its day has closed.
    DAILY_SETTLED = auto()
    # The board is not that of an open daily. It may have become one since the attempt began.
    NOT_AN_OPEN_DAILY = auto()
    NEVER = auto()


class Stake(StrEnum):
    """What help or giving up forfeits, and a restart harms. The page warns before each."""

    RANK = auto()
    RATING = auto()


@dataclass(frozen=True)
class Policy:
    # Preview goes with hints. Pencil marks are always free.
    hints: Gate
    review: Gate
    replay: Gate
    # With none, help is free, and only noted on the result.
    stake: Stake | None = None
    # What "play again" starts, where that is not the same kind.
    again_as: Kind | None = None
    # It can count for the daily's tables and streaks.
    ranks: bool = False
    # A curator's trial of a puzzle. It does not lock the puzzle, and is deleted with it.
    is_trial: bool = False
    # One board of a run, which says when it may be played. See `play.referee`.
    in_run: bool = False
    # One board of a pack, which its `pack_attempt` names until the pack is deleted.
    in_pack: bool = False
    # One board of an assignment, which its puzzle's `assigned` names until that is deleted.
    # The teacher can turn help off: see `play.unaided`.
    in_homework: bool = False
    # A lesson deals its drills as this kind. A teacher can turn their help off too.
    may_be_drill: bool = False
    # Once it has ended, its player can challenge others to the board.
    challenges: bool = False
    # For the play page. An attempt at a daily is headed by its daily.
    heading: StrOrPromise = ""
    badge: StrOrPromise = ""
    # A template that heads the result in place of the usual summary.
    summary: str = ""


POLICIES = {
    Kind.FIRST: Policy(
        hints=Gate.OPEN, review=Gate.DAILY_SETTLED, replay=Gate.OPEN, stake=Stake.RANK, ranks=True
    ),
    # A guest's attempt can become a replay while the account's own is still in play.
    Kind.REPLAY: Policy(
        hints=Gate.DAILY_SETTLED,
        review=Gate.DAILY_SETTLED,
        replay=Gate.OPEN,
        # Translators: A badge on a second try at a daily puzzle.
        badge=gettext_lazy("Replay"),
    ),
    Kind.PRACTICE: Policy(
        hints=Gate.NOT_AN_OPEN_DAILY,
        review=Gate.ATTEMPT_ENDED,
        replay=Gate.NOT_AN_OPEN_DAILY,
        may_be_drill=True,
        challenges=True,
        heading=gettext_lazy("Practice"),
    ),
    Kind.TEST: Policy(
        hints=Gate.OPEN,
        review=Gate.ATTEMPT_ENDED,
        replay=Gate.OPEN,
        is_trial=True,
        heading="Test play",
        badge=gettext_lazy("Unranked"),
    ),
    Kind.RATED: Policy(
        hints=Gate.NOT_AN_OPEN_DAILY,
        review=Gate.ATTEMPT_ENDED,
        replay=Gate.ATTEMPT_ENDED,
        stake=Stake.RATING,
        again_as=Kind.PRACTICE,
        heading=gettext_lazy("Training"),
        # Translators: A badge on a board that changes the player's rating.
        badge=gettext_lazy("Rated"),
        summary="training/summary.html",
    ),
    Kind.RUN: Policy(
        hints=Gate.NEVER,
        review=Gate.ATTEMPT_ENDED,
        replay=Gate.ATTEMPT_ENDED,
        again_as=Kind.PRACTICE,
        in_run=True,
        summary="runs/summary.html",
    ),
    Kind.PACK: Policy(
        hints=Gate.NOT_AN_OPEN_DAILY,
        review=Gate.ATTEMPT_ENDED,
        replay=Gate.NOT_AN_OPEN_DAILY,
        again_as=Kind.PRACTICE,
        in_pack=True,
        # Translators: The heading of a board that belongs to a pack of boards.
        heading=gettext_lazy("From a pack"),
        summary="packs/summary.html",
    ),
    Kind.PACK_TEST: Policy(
        hints=Gate.OPEN,
        review=Gate.ATTEMPT_ENDED,
        replay=Gate.NEVER,
        is_trial=True,
        in_pack=True,
        heading="Test play",
        badge="Test",
        summary="packs/summary.html",
    ),
    Kind.HOMEWORK: Policy(
        hints=Gate.NOT_AN_OPEN_DAILY,
        review=Gate.ATTEMPT_ENDED,
        replay=Gate.NOT_AN_OPEN_DAILY,
        again_as=Kind.PRACTICE,
        in_homework=True,
        heading=gettext_lazy("Homework"),
        summary="homework/summary.html",
    ),
}

# An equality, because the partial indexes on first attempts are written as one.
(_RANKING_KIND,) = (kind for kind, policy in POLICIES.items() if policy.ranks)
RANKS = models.Q(kind=_RANKING_KIND)
IS_TRIAL = models.Q(kind__in=[kind for kind, policy in POLICIES.items() if policy.is_trial])
