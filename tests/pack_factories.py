from puzzles.packs import editing, playing
from puzzles.play import attempts
from tests.factories import NOON, make_puzzle, winning_presses


def make_pack(boards=3, title="Corners", *, published=True):
    """`boards` is a list of puzzles, or how many to generate."""
    if isinstance(boards, int):
        boards = [make_puzzle(par=2 + index % 4) for index in range(boards)]
    pack = editing.create(title, "Boards to try.", boards, NOON)
    if published:
        editing.publish(pack, NOON)
    return pack


def solve_board(player, pack, number, over_par=0, now=NOON):
    puzzle = playing.puzzle_at(pack, number)
    attempt = playing.start(player, pack, puzzle, now)
    return attempts.add_presses(player, attempt.pk, 0, winning_presses(puzzle, over_par), now)
