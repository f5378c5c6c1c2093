from argparse import ArgumentParser
from random import Random
from typing import Any

from solver import Board, BoardError, OptionError
from solver.compose import NoFit, changed_cells, fit
from solver.difficulty import LABELS, rate
from solver.management.board_input import BoardsCommand
from solver.reports import draw, heading_of


class Command(BoardsCommand):
    help = "Find the solvable boards nearest to each picture in the input."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--par", type=int, help="the highest par that will do")
        add("--difficulty", choices=LABELS, help="the label that a board must have")
        add("--keep", default="", metavar="CELLS", help="cells that must not change, such as 3,4,5")
        add("--count", type=int, default=4, help="how many boards for each picture (default: 4)")
        add("--seed", type=int, default=0, help="another number gives other boards")

    def handle(self, *args: Any, **options: Any) -> None:
        asked = {name: options[name] for name in ("par", "difficulty", "count")}
        keep = _cells(options["keep"])
        for given in self.inputs(options):
            picture = given.board
            try:
                boards = fit(picture, keep=keep, rng=Random(options["seed"]), **asked)
                answer: dict[str, Any] = {"fits": [_as_json(picture, board) for board in boards]}
                lines = [line for board in boards for line in _describe(picture, board)]
            except NoFit as miss:
                nearest = miss.nearest and _as_json(picture, miss.nearest)
                answer, lines = {"fits": [], "notice": str(miss), "nearest": nearest}, [str(miss)]
                if miss.nearest:
                    lines += [
                        "The nearest that was found:",
                        *_describe(picture, miss.nearest),
                    ]
            except BoardError as error:
                raise BoardError(f"{given.label}{error}") from error
            if options["json"]:
                self.write_json(given, answer)
            else:
                notes = [f"Note: {note}" for note in given.notes]
                self.stdout.write(given.heading + "\n".join([heading_of(picture), *notes, *lines]))


def _cells(text: str) -> list[int]:
    try:
        return [int(cell) for cell in text.replace(",", " ").split()]
    except ValueError:
        raise OptionError(f"--keep takes cell numbers, such as 3,4,5, not {text!r}.") from None


def _as_json(picture: Board, board: Board) -> dict[str, Any]:
    rating = rate(board)
    changed = list(changed_cells(picture, board))
    return board.as_json() | {"par": rating.par, "difficulty": rating.label, "changed": changed}


def _describe(picture: Board, board: Board) -> list[str]:
    rating, changed = rate(board), changed_cells(picture, board)
    changes = {0: "no token changed", 1: "1 token changed"}.get(
        len(changed), f"{len(changed)} tokens changed"
    )
    return ["", f"Par {rating.par}, {rating.label}, with {changes}:", *draw(board, changed)]
