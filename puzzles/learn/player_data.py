from datetime import datetime
from typing import Any

from django.utils.translation import gettext, ngettext

from puzzles.core.player_hooks import MergeEffects, PlayerData
from puzzles.learn import drills
from puzzles.learn.progress import Progress, progress_of
from puzzles.models.course import Drill, LessonStep
from puzzles.players.models import Player


def _add_steps(guest: Player, account: Player, now: datetime) -> None:
    steps = guest.lesson_steps.order_by("pk").values("lesson", "step", "done_at")
    rows = [LessonStep(player=account, **step) for step in steps]
    LessonStep.objects.bulk_create(rows, ignore_conflicts=True)


def _describe_merge(guest: Player, account: Player, now: datetime) -> MergeEffects:
    before = progress_of(account)
    after = Progress(before.done + progress_of(guest).done)
    if count := len(after.finished) - len(before.finished):
        sentence = ngettext(
            "%(count)s finished lesson is added.", "%(count)s finished lessons are added.", count
        )
        return MergeEffects(adds=[sentence % {"count": count}])
    if set(after.done) != set(before.done):
        return MergeEffects(adds=[gettext("Progress in the lessons is added.")])
    return MergeEffects()


def _download(player: Player) -> dict[str, Any]:
    steps = player.lesson_steps.order_by("done_at", "pk")
    tries = Drill.objects.filter(attempt__player=player).order_by("pk")
    return {
        "lessons": list(steps.values("lesson", "step", "done_at")),
        "drills": list(tries.values("lesson", "number", "attempt")),
    }


PLAYER_DATA = PlayerData(
    (LessonStep,),
    attempt_ended=drills.count_if_passed,
    merge_guest=_add_steps,
    describe_merge=_describe_merge,
    download=_download,
)
