"""The one thing that Train tells a player to do next."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from puzzles.learn import course
from puzzles.learn.progress import Progress
from puzzles.learn.skills import Skill
from puzzles.models import Attempt
from puzzles.players.models import Player
from puzzles.training import dealing, record
from puzzles.training.summary import Summary

# Boards are chosen so that a player scores about two thirds, so less than this is a real weakness.
WEAK_SHARE = 0.5
# Someone who has mastered one of these by playing needs no beginner's lesson.
_ADVANCED = ("two-guesses", "deep")


class Kind(StrEnum):
    FINISH = auto()
    LESSON = auto()
    PRACTISE = auto()
    RETRY = auto()
    BOARD = auto()


@dataclass(frozen=True)
class NextStep:
    kind: Kind
    lesson: course.Lesson | None = None
    # The weak technique that the lesson or the practice is for.
    skill: Skill | None = None
    miss: Attempt | None = None


def choose(
    player: Player | None,
    summary: Summary,
    made: Progress,
    lesson: course.Lesson | None,
    skills: Sequence[Skill],
) -> NextStep:
    """`lesson` is the one that the course would continue with."""
    if dealing.unfinished(player):
        return NextStep(Kind.FINISH)
    latest = record.results_of(player).last()
    if lesson and not all(map(made.has_finished, course.METHOD)):
        if player and latest:
            is_learning = player.lesson_steps.filter(done_at__gt=latest.rated_at).exists()
        else:
            is_advanced = any(each.is_mastered for each in skills if each.technique in _ADVANCED)
            is_learning = bool(made.done) or not is_advanced
        if is_learning:
            return NextStep(Kind.LESSON, lesson)
    weakest = record.weakest(record.by_technique(summary))
    if weakest and weakest.share < WEAK_SHARE:
        skill = next(each for each in skills if each.technique == weakest.technique)
        if skill.is_taught:
            return NextStep(Kind.PRACTISE, skill=skill)
        return NextStep(Kind.LESSON, skill.lesson, skill)
    if latest and (miss := record.misses_of(player).filter(pk=latest.pk).first()):
        return NextStep(Kind.RETRY, miss=miss.attempt)
    return NextStep(Kind.BOARD)
