"""A player's record: their first attempts at dailies, summed up and listed."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime
from uuid import UUID

from django.db.models import Count, F, QuerySet
from django.utils.translation import gettext

from puzzles.core import anonymity, permissions, reasons
from puzzles.core.errors import Missing
from puzzles.models import Attempt, ScoreCount
from puzzles.play import disclosure
from puzzles.players.models import Player
from puzzles.standings import day_table
from puzzles.standings.outcomes import Outcome, outcome_of
from puzzles.standings.streaks import Streaks, streaks_of

HISTORY_PAGE_SIZE = 20


@dataclass(frozen=True)
class Summary:
    streaks: Streaks = field(default_factory=Streaks)
    played: int = 0
    solved: int = 0
    # Solves by moves over par. A hint or a strike leaves a solve out.
    over_par: Counter[int] = field(default_factory=Counter)

    @property
    def at_par(self) -> int:
        return self.over_par[0]

    @property
    def left_out(self) -> int:
        return self.solved - self.over_par.total()

    @property
    def share_at_par(self) -> float | None:
        return self.at_par / self.solved if self.solved else None


@dataclass(frozen=True)
class Result:
    date: date
    number: int | None
    par: int
    outcome: Outcome
    # Both are None until the board is solved.
    score: int | None
    elapsed_ms: int | None
    rank: int | None
    points: int
    # The attempt, if this viewer may open it.
    attempt: UUID | None
    # Why the day was voided or, for the player alone, why the result was struck.
    notice: str
    is_joint: bool = False
    assisted: bool = False
    # Solved as a guest, and unranked because it reached the account too late.
    claimed_late: bool = False

    @property
    def over_par(self) -> int | None:
        return None if self.score is None else self.score - self.par


def public_player(player_id: int, viewer: Player | None) -> Player:
    """An account, unless it is hidden from this viewer or anonymous to them."""
    player = Player.objects.accounts().filter(pk=player_id).first()
    sees_hidden = viewer is not None and (viewer == player or viewer.has_perm(permissions.HIDE))
    if (
        player is None
        or (player.is_hidden and not sees_hidden)
        or not anonymity.may_know(viewer, player)
    ):
        raise Missing(gettext("There is no such player."))
    return player


def summary_of(player: Player | None, now: datetime) -> Summary:
    if player is None:
        return Summary()
    groups = (
        first_attempts(player)
        .filter(daily__voided_at__isnull=True)
        .values_list("state", "assisted", "struck_at", F("score") - F("puzzle__par"))
        .annotate(Count("pk"))
    )
    played = solved = 0
    over_par: Counter[int] = Counter()
    for state, assisted, struck_at, over, count in groups:
        played += count
        if state == Attempt.State.SOLVED:
            solved += count
            if not assisted and not struck_at:
                over_par[over] += count
    return Summary(streaks_of(player, now), played, solved, over_par)


def first_attempts(player: Player | None) -> QuerySet[Attempt]:
    if player is None:
        return Attempt.objects.none()
    return player.attempts.firsts()


def history_of(
    player: Player | None, viewer: Player | None, now: datetime, start: int = 0
) -> list[Result]:
    """One page of first attempts, newest first."""
    firsts = first_attempts(player).select_related("daily", "puzzle").defer("presses")
    page = list(firsts.order_by("-daily__date")[start : start + HISTORY_PAGE_SIZE])
    counts = ScoreCount.objects.filter(daily__in=[each.daily_id for each in page if each.ranked])
    tables: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for daily_id, score, players in counts.values_list("daily", "score", "players"):
        tables[daily_id][score] = players
    own = viewer == player
    results = []
    for attempt in page:
        if (daily := attempt.daily) is None:
            continue
        rank = day_table.rank_among(tables[daily.pk], attempt.score) if attempt.ranked else None
        may_open = own or (attempt.ranked and disclosure.may_see_answers(viewer, daily, now))
        results.append(
            Result(
                date=daily.date,
                number=daily.number,
                par=attempt.puzzle.proven_par,
                outcome=outcome_of(attempt),
                score=attempt.score if attempt.is_solved else None,
                elapsed_ms=attempt.elapsed_ms if attempt.is_solved else None,
                rank=rank,
                points=attempt.points,
                attempt=attempt.pk if may_open else None,
                notice=daily.void_notice or (reasons.worded(attempt.strike_reason) if own else ""),
                is_joint=attempt.ranked and tables[daily.pk].get(attempt.score, 0) > 1,
                assisted=attempt.assisted,
                claimed_late=attempt.claimed_late and outcome_of(attempt) is Outcome.UNRANKED,
            )
        )
    return results
