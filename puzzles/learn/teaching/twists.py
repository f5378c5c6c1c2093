"""The chase on boards with holes, with edges that wrap, or with another flip pattern."""

from collections.abc import Iterable

from django.utils.translation import gettext

from puzzles.boards import course_examples as boards
from puzzles.learn.teaching.script import Script
from solver import Board


def twists() -> Script:
    script = Script(boards.WITH_A_HOLE)
    _hole(script)
    _wrap(script)
    _pattern(
        script,
        boards.FLIPS_AN_X,
        range(5),
        # Translators: X is the shape. The ringed token has a ring drawn round it.
        gettext(
            "Here a press flips an X: the token and its four diagonal neighbours. "
            "Start at the end of the top row. Which press can flip the ringed token?"
        ),
        (6, 18),
    )
    # Translators: "Par." says that the board was solved at par. An end token is the first or last
    # of its row.
    script.tell(gettext("Par. An end token is the easiest, since the fewest presses reach it."))
    _pattern(
        script,
        boards.FLIPS_A_BLOCK,
        {*range(5), *range(0, 25, 5)},
        # Translators: A corner's two edges are the row and the column that meet there.
        gettext(
            "Here a press flips a 3×3 block. Start from a corner whose two edges have no "
            "presses. Which press can flip the ringed token?"
        ),
        (6, 13),
    )
    # Translators: One step diagonally: down, and to the screen's right. A board is never mirrored.
    script.tell(gettext("Par. With a block, press one step down and right of each black token."))
    _pattern(
        script,
        boards.FLIPS_AS_A_KNIGHT,
        range(10),
        # Translators: A chess knight's move. Rows are horizontal.
        gettext(
            "Here a press also flips each token two steps one way and one step to the side. "
            "Start with two rows that have no presses. Which press flips the ringed token?"
        ),
        (11, 18),
    )
    script.end(
        # Translators: To cross out a start is to put × on the lines that are taken to have no
        # presses.
        gettext(
            "Par. Every twist works the same way: cross out a start, then find a black token "
            "that only one press can still flip."
        )
    )
    return script


def _press_for(script: Script, say: str, cell: int, clue: int) -> None:
    otherwise = gettext("Not there. Find the press that flips the ringed token, and has no ×.")
    script.ask(say, [cell], otherwise, clue=[clue])


def _hole(script: Script) -> None:
    script.ruled_out = list(range(5))
    # Translators: "Below" is one step down the screen.
    below = gettext("Not there. Press just below the ringed token.")
    script.ask(
        gettext(
            "Some boards have a twist. This one has a hole, which cannot be pressed or flipped. "
            "The top row has no presses, so chase as usual: press below the ringed token."
        ),
        [6],
        below,
        clue=[1],
    )
    script.ask(gettext("Chase on. Press below the ringed token."), [14], below, clue=[9])
    script.ask(
        # Translators: "Under it" is one step down the screen, and not hidden beneath it.
        gettext(
            "A hole has no colour to tell you if the token under it needs a press. "
            "If you leave it, this row needs four more presses, which is over par. So press it."
        ),
        [17],
        # Translators: "Under" is one step down the screen.
        gettext("Press the token just under the hole."),
        band=range(15, 20),
    )
    script.ask(gettext("Now finish the chase."), [20], below, clue=[15])
    # Translators: "Under" is one step down the screen. "Try no press": suppose that it needs none.
    script.tell(gettext("Par. Under a hole, try no press first. If that fails, guess a press."))


def _wrap(script: Script) -> None:
    script.begin(boards.WRAPPED)
    script.ruled_out = list(range(10))
    _press_for(
        script,
        # Translators: Opposite edges are joined. "The second" is the second row from the top.
        gettext(
            "Here the edges wrap, so the top row can be flipped from the bottom. Start with two "
            "rows that have no presses, and chase from the second. Press below the ringed token."
        ),
        10,
        5,
    )
    _press_for(
        script,
        # Translators: The edge on the screen's right. A board is never mirrored.
        gettext("That press reached round to the right edge. Chase on from the ringed token."),
        18,
        13,
    )
    _press_for(script, gettext("Press once more, and watch the top row."), 21, 16)
    script.tell(gettext("Par. Any two rows or columns side by side can start the chase."))


def _pattern(
    script: Script, board: Board, unpressed: Iterable[int], say: str, presses: tuple[int, int]
) -> None:
    script.begin(board)
    script.ruled_out = sorted(unpressed)
    _press_for(script, say, presses[0], 0)
    script.ask(
        # Translators: "Left" means remaining.
        gettext("One more press flips all the black tokens that are left. Find it."),
        [presses[1]],
        gettext("Not there. Find the black token in the middle of the pattern."),
    )
