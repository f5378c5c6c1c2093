import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from solver import Board, BoardError, BudgetExceeded, Result, formats, proofs, solve
from solver.management.base import SolverCommand
from solver.methods import GOALS, METHODS
from solver.reports import describe_explanation, describe_result, explanation_json
from solver.shapes import SHAPES

# No encoding takes more than four bytes a character, and one more for its mark.
_MAX_BYTES = 4 * (formats.MAX_CHARACTERS + 1)


class Command(SolverCommand):
    help = "Find the shortest solution of every board in the input, or prove that there is none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", nargs="?", default="-", metavar="FILE", help="a file, or - for standard input")
        add("--method", choices=METHODS, default="gf2", help="how to search (default: gf2)")
        add("--goal", choices=GOALS, default="white", help="end all white, or all one colour")
        add("--black", metavar="SYMBOL", help="the symbol that stands for a black token")
        add("--wrap", action="store_true", help="join opposite edges")
        add("--shape", choices=SHAPES, help="what a press turns, on boards that do not say")
        add("--encoding", metavar="NAME", help="for a file in an old code page, such as cp1251")
        add("--explain", action="store_true", help="say how a person would find the solution")
        add("--budget", type=int, metavar="STATES", help="how far bfs or combinations may search")
        add("--verify", action="store_true", help="check each proof; with --json, print it too")
        add("--json", action="store_true", help="print one JSON object a line")

    def handle(self, *args: Any, **options: Any) -> None:
        text = formats.decode(_read(options["file"]), options["encoding"])
        readings = formats.read(
            text, black=options["black"], wrap=options["wrap"], shape=options["shape"]
        )
        for place, reading in enumerate(readings, 1):
            label = f"Board {place}: " if len(readings) > 1 else ""
            board = Board(reading.geometry, reading.black)
            try:
                result = solve(
                    board, options["method"], goal=options["goal"], budget=options["budget"]
                )
            except BudgetExceeded as error:
                raise BudgetExceeded(f"{label}{error}") from error
            verified = options["verify"] and result.proven
            if verified:
                proofs.verify(result)
            if options["json"]:
                self.stdout.write(json.dumps(_as_json(result, verified, options["explain"])))
                for note in reading.notes:
                    self.stderr.write(f"Note: {label}{note}", style_func=str)
            else:
                lines = describe_result(result, reading.notes, verified=verified)
                if options["explain"]:
                    lines += describe_explanation(result)
                self.stdout.write("\n" * (place > 1) + label + "\n".join(lines))


def _as_json(result: Result, with_certificate: bool, with_explanation: bool) -> dict[str, Any]:
    described = result.as_json()
    if with_certificate and result.solvable:
        described["certificate"] = proofs.certify(result).as_json()
    if with_explanation:
        described["explanation"] = explanation_json(result)
    return described


def _read(name: str) -> bytes:
    if name == "-":
        if sys.stdin.isatty():
            print("Type or paste boards, then press Ctrl-D.", file=sys.stderr)
        data = sys.stdin.buffer.read(_MAX_BYTES + 1)
    else:
        try:
            with Path(name).open("rb") as file:
                data = file.read(_MAX_BYTES + 1)
        except OSError as error:
            hint = f" To solve it as a board: echo {name} | tokenflip solve"
            is_board = not name.strip("bw_/01")
            raise BoardError(f"Cannot read {name!r}: {error.strerror}.{hint * is_board}") from None
    if len(data) > _MAX_BYTES:
        raise BoardError(
            f"The input is longer than the limit of {formats.MAX_CHARACTERS:,} characters."
        )
    return data
