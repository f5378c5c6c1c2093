"""Starting a pack's boards. Each try is an ordinary attempt."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from puzzles.core import locks
from puzzles.core.errors import Missing
from puzzles.models import Attempt, Puzzle
from puzzles.models.packs import Pack, PackAttempt
from puzzles.packs import opening
from puzzles.play import attempts
from puzzles.players.models import Player


def published_pack(slug: str) -> Pack:
    if pack := opening.open_packs().filter(slug=slug).first():
        return pack
    raise Missing(gettext("There is no such pack, or it has been withdrawn."))


def puzzle_at(pack: Pack, number: int) -> Puzzle:
    puzzles = opening.open_puzzles(pack)
    if not 1 <= number <= len(puzzles):
        raise Missing(gettext("This pack has no board %(number)s.") % {"number": number})
    return puzzles[number - 1]


@transaction.atomic
def start(
    player: Player,
    pack: Pack,
    puzzle: Puzzle,
    now: datetime,
    kind: Attempt.Kind = Attempt.Kind.PACK,
) -> Attempt:
    """The player's unfinished attempt at this board of the pack, or else a new one."""
    locks.lock_player(player)
    unfinished = player.attempts.filter(
        pack_attempt__pack=pack, puzzle=puzzle, kind=kind, state=Attempt.State.PLAYING
    )
    if attempt := unfinished.order_by("-score").first():
        PackAttempt.objects.filter(attempt=attempt).update(opened_at=now)
        return attempt
    attempt = attempts.start_locked(player, puzzle, kind, now)
    PackAttempt.objects.create(attempt=attempt, pack=pack, opened_at=now)
    return attempt
