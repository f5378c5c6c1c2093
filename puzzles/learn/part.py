from datetime import datetime
from typing import Any

from puzzles.core.parts import Part
from puzzles.models.course import LessonStep
from puzzles.players.models import Player


def _add_steps(guest: Player, account: Player, now: datetime) -> None:
    steps = guest.lesson_steps.order_by("pk").values("lesson", "step", "done_at")
    rows = [LessonStep(player=account, **step) for step in steps]
    LessonStep.objects.bulk_create(rows, ignore_conflicts=True)


def _download(player: Player) -> dict[str, Any]:
    steps = player.lesson_steps.order_by("done_at", "pk")
    return {"lessons": list(steps.values("lesson", "step", "done_at"))}


PART = Part((LessonStep,), merge_guest=_add_steps, download=_download)
