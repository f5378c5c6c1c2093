"""How far a player has come in the course."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import TypedDict

from django.db import transaction

from puzzles.core import locks
from puzzles.learn.course import LESSONS, Lesson
from puzzles.models.course import LessonStep
from puzzles.players.models import Player


class Step(TypedDict):
    lesson: str
    step: int


@dataclass(frozen=True)
class Progress:
    # Pairs of a lesson's slug and a step, oldest first.
    done: tuple[tuple[str, int], ...] = ()

    def steps_in(self, lesson: Lesson) -> set[int]:
        return {step for slug, step in self.done if slug == lesson.slug}

    def has_finished(self, lesson: Lesson) -> bool:
        return lesson.needed <= self.steps_in(lesson)

    @property
    def finished(self) -> list[Lesson]:
        return [lesson for lesson in LESSONS.values() if self.has_finished(lesson)]

    @property
    def next_lesson(self) -> Lesson | None:
        """The lesson last left unfinished. With none, the next after the one last worked on."""
        begun = (LESSONS[slug] for slug, _ in reversed(self.done) if slug in LESSONS)
        if left := next((lesson for lesson in begun if not self.has_finished(lesson)), None):
            return left
        slugs = list(LESSONS)
        latest = next((slugs.index(slug) for slug, _ in reversed(self.done) if slug in LESSONS), 0)
        in_turn = (LESSONS[slug] for slug in slugs[latest:] + slugs[:latest])
        return next((lesson for lesson in in_turn if not self.has_finished(lesson)), None)


def progress_of(player: Player | None) -> Progress:
    if player is None:
        return Progress()
    return Progress(
        tuple(player.lesson_steps.order_by("done_at", "pk").values_list("lesson", "step"))
    )


@transaction.atomic
def record(player: Player, steps: Iterable[Step], now: datetime) -> None:
    """Add these steps. Sending one again changes nothing."""
    locks.lock_player(player)
    # Learning counts as playing, so a guest who only takes lessons is not removed as idle.
    Player.objects.filter(pk=player.pk).update(last_played_at=now)
    rows = [LessonStep(player=player, done_at=now, **step) for step in steps]
    LessonStep.objects.bulk_create(rows, ignore_conflicts=True)
