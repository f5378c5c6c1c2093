"""How far a player has come in each pack, and where they go on from."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Count, Max, Q

from puzzles.models import Attempt, Puzzle
from puzzles.models.packs import Pack, PackAttempt, PackBoard
from puzzles.packs import opening
from puzzles.packs.stars import MOST_STARS, best_over_par, stars_for
from puzzles.players.models import Player


@dataclass(frozen=True)
class BoardProgress:
    number: int
    puzzle: Puzzle
    # Of the best solve, if there is one.
    over_par: int | None
    opened_at: datetime | None
    is_in_play: bool

    @property
    def stars(self) -> int:
        return 0 if self.over_par is None else stars_for(self.over_par)

    @property
    def best(self) -> int | None:
        return None if self.over_par is None else self.puzzle.proven_par + self.over_par


@dataclass(frozen=True)
class PackProgress:
    pack: Pack
    # Those that have opened.
    boards: list[BoardProgress]
    coming: int = 0

    @property
    def next_opens_on(self) -> date | None:
        return self.pack.day_of(self.count + 1) if self.coming else None

    @property
    def stars(self) -> int:
        return sum(board.stars for board in self.boards)

    @property
    def count(self) -> int:
        return len(self.boards)

    @property
    def most_stars(self) -> int:
        return MOST_STARS * self.count

    @property
    def solved(self) -> int:
        return sum(board.stars > 0 for board in self.boards)

    @property
    def is_finished(self) -> bool:
        return self.solved == self.count

    @property
    def opened_at(self) -> datetime | None:
        return max((board.opened_at for board in self.boards if board.opened_at), default=None)

    @property
    def resume(self) -> BoardProgress | None:
        """The board that was left unfinished, or else the next. None once every star is won."""
        if (latest := self.opened_at) is None:
            return self.after(0)
        last = [board for board in self.boards if board.opened_at == latest][-1]
        if last.is_in_play:
            return last
        if unfinished := [one for one in self.boards if one.is_in_play and one.stars < MOST_STARS]:
            return max(unfinished, key=lambda board: board.opened_at or latest)
        return self.after(last.number) or (last if last.stars < MOST_STARS else None)

    def after(self, number: int) -> BoardProgress | None:
        """Going round from that board: the next that is unsolved, or else that lacks a star."""
        others = self.boards[number:] + self.boards[: max(0, number - 1)]
        lacking = [board for board in others if board.stars < MOST_STARS]
        return min(lacking, key=lambda board: board.stars > 0, default=None)


def in_pack(player: Player | None, pack: Pack, *, is_test: bool = False) -> PackProgress:
    return in_packs(player, [pack], is_test=is_test)[0]


def in_packs(
    player: Player | None, packs: Sequence[Pack], *, is_test: bool = False
) -> list[PackProgress]:
    """Three queries, however many packs there are. A curator's test has unopened boards too."""
    best = best_over_par(player)
    plays = PackAttempt.objects.filter(
        attempt__player=player, attempt__kind=Attempt.Kind.PACK, pack__in=packs
    ).values_list("pack", "attempt__puzzle__key")
    in_play = Count("pk", filter=Q(attempt__state=Attempt.State.PLAYING))
    visits = {
        (pack, key): (last, count > 0)
        for pack, key, last, count in plays.annotate(last=Max("opened_at"), count=in_play)
    }
    boards: defaultdict[int, list[BoardProgress]] = defaultdict(list)
    coming: Counter[int] = Counter()
    listed = PackBoard.objects.listed().filter(pack__in=packs)
    for board in listed.select_related("puzzle__submission__player"):
        if not (is_test or opening.has_come(board.opens_on)):
            coming[board.pack_id] += 1
            continue
        puzzle, so_far = board.puzzle, boards[board.pack_id]
        visit = visits.get((board.pack_id, puzzle.key), (None, False))
        so_far.append(BoardProgress(len(so_far) + 1, puzzle, best.get(puzzle.key), *visit))
    return [PackProgress(pack, boards[pack.pk], coming[pack.pk]) for pack in packs]


def in_published(player: Player | None) -> list[PackProgress]:
    return in_packs(player, list(opening.open_packs()))


def latest(packs: Sequence[PackProgress]) -> PackProgress | None:
    """The pack that was played last, of those with a board still to solve."""
    begun = {one.opened_at: one for one in packs if one.opened_at and not one.is_finished}
    return begun[max(begun)] if begun else None
