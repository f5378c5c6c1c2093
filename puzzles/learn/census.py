"""The censuses that the lessons end with. They take seconds, so a worker counts them."""

from puzzles.boards.examples import HARDEST
from puzzles.models.census import Census
from solver import Board
from solver.census import census


def with_hardest_boards() -> list[tuple[Census | None, Board]]:
    """For each size, its census if that is ready, and a board of its highest par."""
    stored = {(row.width, row.height): row for row in Census.objects.all()}
    return [(stored.get((board.width, board.height)), board) for board in HARDEST]


def count_missing() -> None:
    for stored, board in with_hardest_boards():
        if stored is None:
            by_par = census(board.geometry).as_json()["by_length"]
            Census.objects.get_or_create(
                width=board.width, height=board.height, defaults={"by_par": by_par}
            )
