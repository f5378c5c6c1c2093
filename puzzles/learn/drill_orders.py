"""The three drills of each lesson, and what the coach says about a wrong press in them."""

from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from puzzles.learn.drill_boards import (
    Order,
    chased_down,
    cornered,
    false_cross,
    from_edge,
    likely,
    mirrored,
    needs_fixing,
    over_par_first,
    whole,
)
from solver.geometry import mask_of


@dataclass(frozen=True)
class DrillSet:
    orders: tuple[Order, Order, Order]
    # None where any solve passes, however long.
    slip: StrOrPromise | None
    in_pencil: bool = False
    # Chasing has not been taught yet, so hints point at corners and tips instead.
    by_sight: bool = False

    @property
    def needs_par(self) -> bool:
        return self.slip is not None


_MARK_FIRST = gettext_lazy(
    "That press is not needed. Mark the whole chase in pencil before you press anything."
)

DRILL_SETS = {
    "crosses": DrillSet(
        (
            Order(
                6,
                2,
                partial(whole, on_edges=0),
                # Translators: A cross is the + of five tokens that one press flips.
                gettext_lazy("Two crosses. Press the middle of each."),
            ),
            Order(
                6,
                3,
                partial(whole, on_edges=1),
                gettext_lazy("Three crosses. One is cut short by the edge."),
            ),
            Order(
                6,
                4,
                partial(whole, on_edges=2),
                gettext_lazy("Four crosses. Two of them are on an edge."),
            ),
        ),
        gettext_lazy(
            "That press flipped a white token to black. Look for a cross that is all black, "
            "and press its middle."
        ),
    ),
    "false-crosses": DrillSet(
        (
            Order(
                6,
                3,
                false_cross,
                # Translators: A tip is the end of one arm of a cross.
                gettext_lazy("One cross here is false. Start from a tip that sticks out."),
            ),
            Order(
                6,
                4,
                false_cross,
                # Translators: "Below it" is the next token down the screen, in the same column.
                gettext_lazy("Find the topmost black token, and press below it. Repeat."),
            ),
            Order(
                7, 5, false_cross, gettext_lazy("Trust the tips, whatever you see in the middle.")
            ),
        ),
        # Translators: "Inwards" is away from the edge of the board.
        gettext_lazy(
            "That press is not needed. Find the outermost black token, and press one step inwards."
        ),
        by_sight=True,
    ),
    "corners": DrillSet(
        (
            Order(
                5,
                3,
                partial(cornered, count=1),
                # Translators: "Its three presses" are the corner and its two neighbours.
                gettext_lazy(
                    "Start at the black corner. Which of its three presses flips the fewest white "
                    "tokens? Then follow the tips."
                ),
            ),
            Order(
                5,
                4,
                partial(cornered, count=2),
                gettext_lazy("Settle both black corners, then the tips."),
            ),
            Order(
                6,
                5,
                partial(cornered, count=3),
                gettext_lazy("Three black corners. Take them first."),
            ),
        ),
        gettext_lazy(
            "That press is not needed. At a black corner, pick the press that flips the fewest "
            "white tokens."
        ),
        by_sight=True,
    ),
    "chase": DrillSet(
        (
            from_edge(
                5,
                4,
                "top",
                # Translators: A row is a horizontal line of tokens. "Below" is the next token down
                # the screen.
                gettext_lazy(
                    "The top row needs no press. Press below each black token, row by row."
                ),
            ),
            from_edge(
                5,
                5,
                "bottom",
                # Translators: The chase moves up the screen, from the lowest row.
                gettext_lazy("This time the bottom row needs no press. Chase upwards."),
            ),
            from_edge(
                6,
                6,
                "right",
                # Translators: The column on the screen's right; the chase moves to the screen's
                # left. A board is never mirrored.
                gettext_lazy("The right column needs no press. Chase to the left."),
            ),
        ),
        # Translators: "Just past" is one step further in the direction of the chase.
        gettext_lazy(
            "That press is not needed. Press just past each highlighted black token, and nowhere "
            "else."
        ),
    ),
    "pencil": DrillSet(
        (
            from_edge(
                5,
                4,
                "top",
                gettext_lazy(
                    "Pencil is on. Mark the whole chase from the top, then play your marks."
                ),
            ),
            from_edge(
                5,
                5,
                "top",
                gettext_lazy("From the top again. Mark below each token that would end black."),
            ),
            from_edge(
                5,
                5,
                "left",
                # Translators: The chase starts at the screen's left. A board is never mirrored.
                gettext_lazy("Now from the left. Mark the whole chase before you play it."),
            ),
        ),
        _MARK_FIRST,
        in_pencil=True,
    ),
    "choosing-the-edge": DrillSet(
        (
            Order(
                5,
                4,
                partial(likely, guesses=0),
                # Translators: Guess is a button. The whitest edge is the outermost row or column
                # with the fewest black tokens.
                gettext_lazy("Tap Guess, drag along the whitest edge, and chase from it."),
            ),
            Order(
                5,
                5,
                partial(likely, guesses=0),
                gettext_lazy("Only one edge works. Which is likeliest?"),
            ),
            Order(
                5,
                5,
                partial(likely, guesses=0, drops=1),
                gettext_lazy(
                    "The whitest edge is likely, but not certain. Check before you play your marks."
                ),
            ),
        ),
        _MARK_FIRST,
        in_pencil=True,
    ),
    "one-guess": DrillSet(
        (
            Order(
                5,
                5,
                partial(likely, guesses=1, sides=["top"]),
                gettext_lazy(
                    "The top row has one press. Tap Guess, mark the one that leaves it whitest, "
                    "then chase."
                ),
                "top",
            ),
            Order(
                5,
                5,
                partial(likely, guesses=1),
                gettext_lazy(
                    "Every edge has a press. Find the guess that leaves its edge whitest."
                ),
            ),
            Order(
                6,
                7,
                partial(likely, guesses=1),
                gettext_lazy("One guess again, on a bigger board."),
            ),
        ),
        _MARK_FIRST,
        in_pencil=True,
    ),
    "dropping-a-line": DrillSet(
        (
            Order(
                5,
                5,
                partial(over_par_first, drops=1),
                gettext_lazy(
                    "One guess is enough, but not the likeliest one. Watch your marks against par."
                ),
            ),
            Order(
                6,
                6,
                partial(over_par_first, drops=1),
                gettext_lazy(
                    "Try the likeliest guess. Rub it out as soon as it needs more marks than par."
                ),
            ),
            Order(
                6,
                7,
                partial(over_par_first, drops=2),
                gettext_lazy("One guess is enough. You may rub out several before you find it."),
            ),
        ),
        _MARK_FIRST,
        in_pencil=True,
    ),
    "two-guesses": DrillSet(
        (
            Order(
                6,
                7,
                partial(likely, guesses=2, sides=["top"]),
                gettext_lazy(
                    "The top row has two presses. Guess the two that leave it whitest, then chase."
                ),
                "top",
            ),
            Order(
                6,
                8,
                partial(likely, guesses=2, sides=["left"]),
                # Translators: The column on the screen's left; the chase moves to the screen's
                # right.
                gettext_lazy(
                    "The left column has two presses. Find them, then chase to the right."
                ),
                "left",
            ),
            Order(
                6,
                8,
                partial(likely, guesses=2),
                gettext_lazy("Choose the edge yourself. Which one can two presses leave whitest?"),
            ),
        ),
        _MARK_FIRST,
        in_pencil=True,
    ),
    "symmetry": DrillSet(
        (
            mirrored(
                6,
                8,
                "mirror",
                # Translators: The board's left half is a mirror image of its right half.
                gettext_lazy("Left mirrors right. Guess a pair on the top or the bottom row."),
            ),
            mirrored(
                6,
                8,
                "flip",
                # Translators: The board's top half is a mirror image of its bottom half.
                gettext_lazy("Top mirrors bottom. Guess a pair on the left or the right column."),
            ),
            mirrored(
                7,
                10,
                "mirror",
                gettext_lazy("Find the mirror, guess a pair, and mark both halves alike."),
            ),
        ),
        _MARK_FIRST,
        in_pencil=True,
    ),
    "twists": DrillSet(
        (
            Order(
                5,
                5,
                partial(chased_down, guesses=1),
                # Translators: "Under" is one step down the screen, and not hidden beneath. Pencil
                # and Guess are buttons.
                gettext_lazy(
                    "The top row has no presses. One of the two tokens under the holes needs a "
                    "press. Use Pencil and Guess to find which."
                ),
                holes=mask_of([11, 13]),
            ),
            Order(
                5,
                4,
                chased_down,
                # Translators: Opposite edges are joined. "The second" is the second row from the
                # top.
                gettext_lazy(
                    "The edges wrap. The top two rows have no presses, so chase down from the "
                    "second."
                ),
                wrap=True,
            ),
            Order(
                6,
                4,
                chased_down,
                # Translators: X is the shape. "Clear" is to make white, from both ends of the row
                # towards its middle.
                gettext_lazy(
                    "A press flips an X, and the top row has no presses. Clear each row in turn, "
                    "working in from its ends."
                ),
                shape="diagonal",
            ),
        ),
        gettext_lazy(
            "That press is not needed. Find a black token that only one press can still flip."
        ),
    ),
    "sure-method": DrillSet(
        (
            Order(
                5,
                8,
                needs_fixing,
                gettext_lazy("Any number of moves will do. Chase down from the top."),
            ),
            Order(
                5,
                11,
                needs_fixing,
                # Translators: The last row is the bottom one. To fix it is to press in the top row
                # as a table says.
                gettext_lazy("Chase down, fix the last row, and chase again."),
            ),
            Order(
                6,
                12,
                needs_fixing,
                gettext_lazy("Each size has its own table. Chase down to see this one."),
            ),
        ),
        None,
    ),
}
