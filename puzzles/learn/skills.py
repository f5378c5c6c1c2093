"""Where a player stands with each technique: its lesson, and the pars found with it."""

from dataclasses import dataclass
from datetime import datetime

from puzzles.learn import course
from puzzles.learn.progress import Progress
from puzzles.play import pars
from puzzles.players.models import Player


@dataclass(frozen=True)
class Skill:
    technique: str
    label: str
    lesson: course.Lesson
    is_taught: bool
    pars: int

    @property
    def is_mastered(self) -> bool:
        return self.pars == pars.TO_MASTER

    @property
    def marks(self) -> list[bool]:
        """One for each par that mastery takes, true once it is found."""
        return [number < self.pars for number in range(pars.TO_MASTER)]


def skills_of(player: Player | None, made: Progress, now: datetime) -> list[Skill]:
    """Easiest first, then symmetry."""
    skills = []
    for name, count in pars.by_theme(player, now).items():
        lesson = course.LESSONS[course.TAUGHT_IN.get(name, name)]
        skills.append(
            Skill(name, pars.THEMES[name].label, lesson, made.has_finished(lesson), count)
        )
    return skills
