"""The beats of a chase, one a row, with an answer for every tap near it."""

from collections.abc import Callable, Iterable

from django.utils.translation import gettext, gettext_lazy

from puzzles.learn import clues
from puzzles.learn.teaching.script import Answer, Script, answer
from solver.geometry import cells_of

_PRESS = {
    # Translators: "Below" is the next token down the screen, in the same column.
    "top": gettext_lazy("Press below each highlighted black token."),
    # Translators: Directions are as seen on the screen: a board is never mirrored.
    "left": gettext_lazy("Press to the right of each highlighted black token."),
}
_MARK = {
    # Translators: To mark is to note a press in pencil. "Would end black": once all the marks are
    # played.
    "top": gettext_lazy("Mark below each highlighted token that would end black."),
    # Translators: Directions are as seen on the screen: a board is never mirrored.
    "left": gettext_lazy("Mark to the right of each highlighted token that would end black."),
    # Translators: Directions are as seen on the screen: a board is never mirrored.
    "right": gettext_lazy("Mark to the left of each highlighted token that would end black."),
}

# By whether the token is black, and how many marks flip it.
_COUNTS = {
    # Translators: The ringed token has a ring drawn round it. A mark is a press noted in pencil.
    (False, 0): gettext_lazy("The ringed token is white, and no mark flips it. It needs nothing."),
    (False, 1): gettext_lazy(
        "The ringed token is white, but one mark flips it. It would end black."
    ),
    (
        False,
        2,
    ): gettext_lazy(
        "The ringed token is white, and two marks flip it there and back. It needs nothing."
    ),
    (False, 3): gettext_lazy(
        "The ringed token is white, but three marks flip it. It would end black."
    ),
    (True, 0): gettext_lazy(
        "The ringed token is black, and no mark flips it. It would stay black."
    ),
    (True, 1): gettext_lazy(
        "The ringed token is black, but one mark flips it to white. It needs nothing more."
    ),
    (True, 2): gettext_lazy(
        "The ringed token is black, and two marks flip it there and back. It stays black."
    ),
    (True, 3): gettext_lazy(
        "The ringed token is black, but three marks leave it white. It needs nothing more."
    ),
}


def counted(script: Script, token: int) -> Answer:
    """Why the token ends as it does. Call it before the line after the token's is marked."""
    turning = set(cells_of(script.start.geometry.flips[token])) & set(script.marked)
    is_black = bool(script.start.press(*script.pressed).black >> token & 1)
    return answer(_COUNTS[is_black, len(turning)], token)


def rule_out_rest(script: Script, side: str) -> None:
    script.ruled_out = [cell for cell in band(script, side) if cell not in script.marked]


def band(script: Script, side: str, line: int = 0) -> tuple[int, ...]:
    return cells_of(clues.lines(script.start.geometry, side)[line])


def chase(
    script: Script,
    side: str,
    *sayings: str,
    lines: Iterable[int] | None = None,
    every_line: bool = False,
    twin: Callable[[int], int] | None = None,
) -> None:
    """`sayings` are for the first beats. `every_line` also stops at lines that need nothing."""
    usual = (_MARK if script.in_pencil else _PRESS)[side]
    says = iter(sayings)
    for line in lines or range(len(clues.lines(script.start.geometry, side)) - 1):
        tokens = band(script, side, line)
        clue_of = dict(zip(band(script, side, line + 1), tokens, strict=True))
        forced = [cell for cell, clue in clue_of.items() if script.planned.black >> clue & 1]
        if not forced and not every_line:
            continue
        none_needed = counted(script, clue_of[forced[0]]) if forced else None
        script.ask(
            next(says, usual),
            sorted({tuple(sorted({cell, twin(cell) if twin else cell})) for cell in forced}),
            _ELSEWHERE[script.in_pencil][side],
            answers={
                cell: counted(script, clue) if script.in_pencil else _already_white(clue)
                for cell, clue in clue_of.items()
                if script.in_pencil or cell not in forced
            },
            # Translators: A button: no highlighted token would be black once the marks are played.
            choices={gettext("None would end black"): none_needed} if every_line else None,
            band=tokens,
        )


def _already_white(token: int) -> Answer:
    return answer(
        gettext("The ringed token is already white. That press would make it black."), token
    )


_ELSEWHERE = {
    False: {
        # Translators: A row is a horizontal line of tokens. "Below" and "under" both mean one step
        # down the screen.
        "top": gettext_lazy(
            "Not there. Press in the row just below the highlighted one, under a black token."
        ),
        # Translators: Directions are as seen on the screen: a board is never mirrored.
        "left": gettext_lazy("Not there. Press just to the right of a highlighted black token."),
    },
    True: {
        # Translators: A row is a horizontal line of tokens. "Below" is down the screen.
        "top": gettext_lazy(
            "Not there. The next marks go in the row just below the highlighted one."
        ),
        # Translators: A column is vertical. Directions are as seen on the screen: a board is never
        # mirrored.
        "left": gettext_lazy(
            "Not there. The next marks go in the column just right of the highlighted one."
        ),
        # Translators: A column is vertical. Directions are as seen on the screen: a board is never
        # mirrored.
        "right": gettext_lazy(
            "Not there. The next marks go in the column just left of the highlighted one."
        ),
    },
}
