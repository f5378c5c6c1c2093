"""How far pupils have come. No query is made for each pupil, board or assignment."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from django.utils.translation import gettext

from puzzles.core import days
from puzzles.homework import assignments, marking
from puzzles.homework.marking import Mark, Try
from puzzles.learn.course import LESSONS, Lesson
from puzzles.models import Attempt, Puzzle
from puzzles.models.assignments import Assignment, AssignmentBoard
from puzzles.models.course import Drill, LessonStep
from puzzles.models.league import Membership
from puzzles.players.models import Player

DONE, STUCK, WORKING, NOT_BEGUN = "done", "stuck", "working", "new"


@dataclass(frozen=True)
class Item:
    """One board or one lesson."""

    number: int
    puzzle: Puzzle | None = None
    lesson: Lesson | None = None

    def __str__(self) -> str:
        if self.lesson:
            return str(self.lesson.title)
        return gettext("Board %(number)s") % {"number": self.number}


@dataclass(frozen=True)
class Row:
    """One pupil's work on one assignment."""

    assignment: Assignment
    player: Player
    items: Sequence[Item]
    marks: Sequence[Mark]
    is_past_due: bool

    @property
    def marked(self) -> list[tuple[Item, Mark]]:
        return list(zip(self.items, self.marks, strict=True))

    @cached_property
    def solved(self) -> int:
        return sum(mark.is_solved for mark in self.marks)

    @property
    def stars(self) -> int:
        return sum(mark.stars or 0 for mark in self.marks)

    @cached_property
    def status(self) -> str:
        if self.solved == len(self.marks):
            return DONE
        if any(mark.is_stuck for mark in self.marks):
            return STUCK
        return WORKING if any(mark.state != marking.NEW for mark in self.marks) else NOT_BEGUN

    @property
    def is_late(self) -> bool:
        """Finished after the due date, or still not finished."""
        if self.status == DONE:
            return any(mark.is_late for mark in self.marks)
        return self.is_past_due

    @property
    def resume(self) -> Item | None:
        """What was left unfinished, or else the first not begun, or else one that was given up."""
        for state in (marking.PLAYING, marking.NEW, marking.GIVEN_UP):
            for item, mark in self.marked:
                if mark.state == state:
                    return item
        return None

    def after(self, number: int) -> Item | None:
        """Going round from that item, the next that is unsolved."""
        others = self.marked[number:] + self.marked[: number - 1]
        return next((item for item, mark in others if not mark.is_solved), None)


@dataclass(frozen=True)
class Column:
    item: Item
    solved: int
    stuck: int


@dataclass(frozen=True)
class Grid:
    assignment: Assignment
    items: Sequence[Item]
    rows: Sequence[Row]

    @cached_property
    def counts(self) -> dict[str, int]:
        """Of the pupils with each status."""
        counted = Counter(row.status for row in self.rows)
        return {status: counted[status] for status in (DONE, STUCK, WORKING, NOT_BEGUN)}

    @cached_property
    def columns(self) -> list[Column]:
        return [
            Column(
                item,
                solved=sum(row.marks[index].is_solved for row in self.rows),
                stuck=sum(row.marks[index].is_stuck for row in self.rows),
            )
            for index, item in enumerate(self.items)
        ]

    @property
    def hardest(self) -> Column | None:
        """Where most are stuck. Of equals, the first."""
        stopping = (column for column in self.columns if column.stuck)
        return max(stopping, key=lambda column: column.stuck, default=None)


def seen_by(viewer: Membership, assignment: Assignment, now: datetime) -> Grid:
    """A teacher gets every pupil's row, and a pupil their own."""
    members = assignments.register(viewer.league) if viewer.is_owner else [viewer]
    return grids([assignment], members, now)[0]


def own_row(member: Membership, assignment: Assignment, now: datetime) -> Row:
    """A teacher who tries the boards has one too, though it is in no grid."""
    items = items_of([assignment])[assignment]
    return _Play([assignment], [member.player_id], now).row(member.player, assignment, items)


def rows_of(member: Membership, work: Sequence[Assignment], now: datetime) -> list[Row]:
    return [row for grid in grids(work, [member], now) for row in grid.rows]


def to_do(member: Membership, now: datetime) -> list[Row]:
    """A pupil's unfinished homework, with what is due soonest first."""
    rows = rows_of(member, list(assignments.open_to(member)), now)
    return sorted(
        (row for row in rows if row.status != DONE),
        key=lambda row: (row.assignment.due or date.max, row.assignment.created_at),
    )


def grids(work: Sequence[Assignment], members: Sequence[Membership], now: datetime) -> list[Grid]:
    """Each has a row for those of the members that it was set for."""
    picks = Assignment.chosen.through.objects.filter(assignment__in=work)
    chosen = set(picks.values_list("assignment", "membership"))
    items, play = items_of(work), _Play(work, [member.player_id for member in members], now)
    return [
        Grid(
            assignment,
            items[assignment],
            [
                play.row(member.player, assignment, items[assignment])
                for member in members
                if assignment.is_for_everyone or (assignment.pk, member.pk) in chosen
            ],
        )
        for assignment in work
    ]


def items_of(work: Sequence[Assignment]) -> dict[Assignment, list[Item]]:
    items = {
        one.pk: [Item(number, lesson=LESSONS[slug]) for number, slug in enumerate(one.lessons, 1)]
        for one in work
    }
    for board in AssignmentBoard.objects.filter(assignment__in=work).select_related("puzzle"):
        items[board.assignment_id].append(Item(board.number, board.puzzle))
    return {one: items[one.pk] for one in work}


class _Play:
    """All that these players have done towards this work."""

    def __init__(self, work: Sequence[Assignment], player_ids: list[int], now: datetime) -> None:
        self.now = now
        self.tries: defaultdict[tuple[int, int], list[Try]] = defaultdict(list)
        self.steps: defaultdict[tuple[int, str], dict[int, datetime]] = defaultdict(dict)
        self.drills: defaultdict[tuple[int, str], Counter[int]] = defaultdict(Counter)
        boards = AssignmentBoard.objects.filter(assignment__in=work).values("puzzle")
        tries = Attempt.objects.filter(
            puzzle__in=boards, player__in=player_ids, kind=Attempt.Kind.HOMEWORK
        )
        for player, puzzle, *columns in tries.values_list("player", "puzzle", *Try._fields):
            self.tries[player, puzzle].append(Try(*columns))
        slugs = {slug for assignment in work for slug in assignment.lessons}
        steps = LessonStep.objects.filter(player__in=player_ids, lesson__in=slugs)
        for player, slug, step, at in steps.values_list("player", "lesson", "step", "done_at"):
            self.steps[player, slug][step] = at
        drills = Drill.objects.filter(attempt__player__in=player_ids, lesson__in=slugs)
        for player, slug, number in drills.values_list("attempt__player", "lesson", "number"):
            self.drills[player, slug][number] += 1

    def row(self, player: Player, assignment: Assignment, items: Sequence[Item]) -> Row:
        due = assignment.due
        marks = [self._mark(player.pk, item, due) for item in items]
        is_past_due = due is not None and days.date_at(self.now) > due
        return Row(assignment, player, items, marks, is_past_due)

    def _mark(self, player_id: int, item: Item, due: date | None) -> Mark:
        if item.lesson:
            key = player_id, item.lesson.slug
            return marking.of_lesson(item.lesson, self.steps[key], self.drills[key], due)
        assert item.puzzle is not None
        tries = self.tries[player_id, item.puzzle.pk]
        return marking.of_board(tries, item.puzzle.proven_par, due, self.now)
