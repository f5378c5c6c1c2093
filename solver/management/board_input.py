"""What the commands that read boards share: a file or standard input, and how to read it."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from solver import Board, BoardError, formats
from solver.management.base import SolverCommand
from solver.shapes import SHAPES

# No encoding takes more than four bytes a character, and one more for its mark.
_MAX_BYTES = 4 * (formats.MAX_CHARACTERS + 1)


class Input(NamedTuple):
    board: Board
    notes: tuple[str, ...]
    label: str
    """Names the board where there are several."""
    heading: str


class BoardsCommand(SolverCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", nargs="?", default="-", metavar="FILE", help="a file, or - for standard input")
        add("--black", metavar="SYMBOL", help="the symbol that stands for a black token")
        add("--wrap", action="store_true", help="join opposite edges")
        add("--shape", choices=SHAPES, help="what a press turns, on boards that do not say")
        add("--encoding", metavar="NAME", help="for a file in an old code page, such as cp1251")
        add("--json", action="store_true", help="print one JSON object a line")

    def inputs(self, options: dict[str, Any]) -> Iterator[Input]:
        command = self.__module__.rpartition(".")[2]
        text = formats.decode(_read(options["file"], command), options["encoding"])
        readings = formats.read(
            text, black=options["black"], wrap=options["wrap"], shape=options["shape"]
        )
        for place, reading in enumerate(readings, 1):
            label = f"Board {place}: " if len(readings) > 1 else ""
            board = Board(reading.geometry, reading.black)
            yield Input(board, tuple(reading.notes), label, "\n" * (place > 1) + label)

    def write_json(self, given: Input, answer: dict[str, Any]) -> None:
        self.stdout.write(json.dumps(answer))
        for note in given.notes:
            self.stderr.write(f"Note: {given.label}{note}", style_func=str)


def _read(name: str, command: str) -> bytes:
    if name == "-":
        if sys.stdin.isatty():
            print("Type or paste boards, then press Ctrl-D.", file=sys.stderr)
        data = sys.stdin.buffer.read(_MAX_BYTES + 1)
    else:
        try:
            with Path(name).open("rb") as file:
                data = file.read(_MAX_BYTES + 1)
        except OSError as error:
            hint = f" To {command} it as a board: echo {name} | tokenflip {command}"
            is_board = not name.strip("bw_/01")
            raise BoardError(f"Cannot read {name!r}: {error.strerror}.{hint * is_board}") from None
    if len(data) > _MAX_BYTES:
        raise BoardError(
            f"The input is longer than the limit of {formats.MAX_CHARACTERS:,} characters."
        )
    return data
