"""Looking back on a race: each board with everyone's solves, and the table as a spreadsheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import inf
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext

from puzzles.core.errors import Withheld
from puzzles.core.spreadsheets import as_text
from puzzles.models import Puzzle
from puzzles.models.races import Race, Racer
from puzzles.play import disclosure
from puzzles.players.models import Player
from puzzles.races import hosting, joining, standings


class Solve(NamedTuple):
    racer: Racer
    # 0 if they gave up.
    points: int
    moves: int
    elapsed_ms: int | None
    presses: list[int]


@dataclass(frozen=True)
class BoardReport:
    number: int
    puzzle: Puzzle
    # Best first.
    solves: list[Solve]
    # How many had pressed on this board, and not finished it, when the time ran out.
    unfinished: int

    @property
    def at_par(self) -> int:
        return sum(solve.points > 0 and solve.moves == self.puzzle.par for solve in self.solves)

    @property
    def gave_up(self) -> int:
        return sum(solve.points == 0 for solve in self.solves)

    @property
    def over_par(self) -> int:
        return len(self.solves) - self.at_par - self.gave_up

    @property
    def caught(self) -> int:
        """How many tried it and did not make par."""
        return self.over_par + self.gave_up + self.unfinished


def may_see_boards(player: Player | None, race: Race, now: datetime) -> bool:
    """True once it is over. In a challenge, also for whoever has finished or set the boards."""
    if race.is_final(now):
        return True
    if race.is_live:
        return False
    if hosting.chose_boards(player, race):
        return True
    racer = joining.seat_of(player, race)
    return racer is not None and racer.finished_at is not None and racer.removed_at is None


def boards_of(player: Player | None, race: Race, now: datetime) -> list[BoardReport]:
    if not may_see_boards(player, race, now):
        raise Withheld(
            "withheld",
            gettext("The boards and solves are shown once the race ends.")
            if race.is_live
            else gettext("The boards and solves are shown once you finish the challenge."),
        )
    joining.require_no_open_daily(race, now)
    boards = list(race.boards.select_related("puzzle"))
    if player and not hosting.chose_boards(player, race):
        # Two races can share boards, such as those of a pack.
        disclosure.decline_own_boards(player, [board.puzzle for board in boards], now)
    racers = [racer for _, racer in standings.of(race, now, "plays")]
    # A board only caught those who pressed on it. The seat records that when its run is closed,
    # which can be long after the race, so the runs are read too.
    pressed = Q(run__boards__number=F("run__current"), run__boards__attempt__score__gt=0)
    stuck = set(
        race.racers.filter(pressed | Q(was_stuck_on_first=True)).values_list("pk", flat=True)
    )
    stopped = [len(racer.lane) + 1 for racer in racers if racer.pk in stuck]
    return [
        BoardReport(
            board.number,
            board.puzzle,
            _solves(racers, board.number),
            unfinished=stopped.count(board.number) if race.is_final(now) else 0,
        )
        for board in boards
    ]


def hardest(reports: Sequence[BoardReport]) -> BoardReport | None:
    """The board that caught most people, if any caught one. Giving up weighs most in a tie."""
    catching = [report for report in reports if report.caught]
    return max(catching, key=lambda report: (report.caught, report.gave_up), default=None)


def csv_rows(race: Race, now: datetime) -> list[list[str | int]]:
    """A heading, then a row a racer. A board that they did not finish has empty cells."""
    heading: list[str | int] = ["Rank", "Player", "Points", "Solved"]
    for number in range(1, race.board_count + 1):
        heading += [f"Board {number} points", f"Board {number} moves", f"Board {number} seconds"]
    rows = [heading]
    for rank, racer in standings.of(race, now, "plays"):
        row: list[str | int] = [rank or "", as_text(racer.nickname), racer.points, racer.solved]
        for points, play in zip(racer.lane, racer.plays, strict=True):
            elapsed_ms = play["elapsed_ms"]
            row += [points, play["moves"], "" if elapsed_ms is None else round(elapsed_ms / 1000)]
        rows.append(row + [""] * (len(heading) - len(row)))
    return rows


def races_of(player: Player | None) -> QuerySet[Race]:
    """Hosted or joined, newest first."""
    if player is None:
        return Race.objects.none()
    joined = Racer.objects.present().filter(player=player).values("race")
    return Race.objects.filter(Q(host=player) | Q(pk__in=joined)).order_by("-created_at", "-pk")


def _solves(racers: Sequence[Racer], number: int) -> list[Solve]:
    solves = [
        Solve(racer, racer.lane[number - 1], **racer.plays[number - 1])
        for racer in racers
        if len(racer.lane) >= number
    ]
    return sorted(
        solves,
        key=lambda solve: (
            -solve.points,
            solve.moves,
            inf if solve.elapsed_ms is None else solve.elapsed_ms,
        ),
    )
