"""A lesson as a list of beats. Each holds its whole picture, so a page can open at any of them."""

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict, Unpack

from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from solver import Board, solve


class Answer(TypedDict):
    say: str
    # The tokens to ring while it is said.
    clue: list[int]


class Choice(TypedDict):
    label: str
    # None for the right one, which goes on to the next beat.
    answer: Answer | None


class Lights(TypedDict, total=False):
    """The board's own kinds of mark."""

    band: Iterable[int]
    clue: Iterable[int]
    suggested: Iterable[int]
    flagged: Iterable[int]


class Guess(TypedDict):
    # "press", or "not" for an edge that is guessed to have no presses.
    kind: str
    cells: list[int]


class Tried(TypedDict):
    """A guess that was rubbed out, as the pencil's own script notes it."""

    guesses: list[Guess]
    count: int


class Beat(TypedDict):
    say: str
    start: dict[str, Any]
    par: int
    pressed: list[int]
    in_pencil: bool
    marked: list[int]
    ruled_out: list[int]
    # Which marks, made or wanted, are guesses. The marks after a guess belong to it.
    guesses: list[int]
    tried: list[Tried]
    lights: dict[str, list[int]]
    # The beat ends when all these are tapped, in any order. One tap takes a whole group.
    wanted: list[list[int]]
    # What a tap is told, right or wrong. Any other wrong tap is told `otherwise`.
    answers: dict[int, Answer]
    otherwise: str
    choices: list[Choice]


def answer(say: StrOrPromise, *clue: int) -> Answer:
    return {"say": str(say), "clue": list(clue)}


class Script:
    def __init__(self, board: Board, *, in_pencil: bool = False) -> None:
        self.beats: list[Beat] = []
        self.in_pencil = in_pencil
        self.begin(board)

    def begin(self, board: Board) -> None:
        self.start = board
        self.par = solve(board).length or 0
        self.pressed: list[int] = []
        self.marked: list[int] = []
        self.ruled_out: list[int] = []
        self.guesses: list[int] = []
        self.tried: list[Tried] = []

    @property
    def planned(self) -> Board:
        """The board as the presses and the marks would leave it."""
        return self.start.press(*self.pressed, *self.marked)

    def tell(self, say: str, button: str = "", **lights: Unpack[Lights]) -> None:
        self.choose(say, {button or gettext("Next"): None}, **lights)

    def choose(
        self, say: str, choices: Mapping[str, Answer | None], **lights: Unpack[Lights]
    ) -> None:
        self.ask(say, [], "", choices=choices, **lights)

    def ask(
        self,
        say: StrOrPromise,
        wanted: Iterable[int | tuple[int, ...]],
        otherwise: StrOrPromise,
        *,
        answers: Mapping[int, Answer] | None = None,
        choices: Mapping[str, Answer | None] | None = None,
        **lights: Unpack[Lights],
    ) -> None:
        """Have the learner press these tokens or, in pencil, mark them."""
        groups = [[each] if isinstance(each, int) else list(each) for each in wanted]
        self.beats.append(
            {
                "say": str(say),
                "start": self.start.as_json(),
                "par": self.par,
                "pressed": [*self.pressed],
                "in_pencil": self.in_pencil,
                "marked": [*self.marked],
                "ruled_out": [*self.ruled_out],
                "guesses": [*self.guesses],
                "tried": [*self.tried],
                "lights": {kind: list(cells) for kind, cells in lights.items()},  # type: ignore[call-overload]
                "wanted": groups,
                "answers": dict(answers or {}),
                "otherwise": str(otherwise),
                "choices": [
                    {"label": one, "answer": said} for one, said in (choices or {}).items()
                ],
            }
        )
        made = self.marked if self.in_pencil else self.pressed
        made += [cell for group in groups for cell in group]

    def rub_out(self) -> None:
        """Rub out the one guess that all the marks rest on, and leave its note."""
        kind = "press" if self.guesses[0] in self.marked else "not"
        guess: Guess = {"kind": kind, "cells": self.guesses}
        self.tried.append({"guesses": [guess], "count": len(self.marked)})
        self.marked, self.ruled_out, self.guesses = [], [], []

    def play_marks(self, say: str, **lights: Unpack[Lights]) -> None:
        self.tell(say, gettext("Play my marks"), **lights)
        self.pressed, self.marked, self.ruled_out = [*self.pressed, *self.marked], [], []
        self.guesses, self.tried = [], []
        self.in_pencil = False

    def end(self, say: str) -> None:
        # Translators: A button. Drills are the three boards to solve after a lesson.
        self.tell(say, gettext("Start the drills"))
