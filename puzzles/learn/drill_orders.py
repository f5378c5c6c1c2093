"""The three drills of each lesson, and what the coach says about a wrong press in them."""

from dataclasses import dataclass
from functools import partial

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
    slip: str | None
    in_pencil: bool = False
    # Chasing has not been taught yet, so hints point at corners and tips instead.
    by_sight: bool = False

    @property
    def needs_par(self) -> bool:
        return self.slip is not None


_MARK_FIRST = "That press is not needed. Mark the whole chase in pencil before you press anything."

DRILL_SETS = {
    "crosses": DrillSet(
        (
            Order(6, 2, partial(whole, on_edges=0), "Two crosses. Press the middle of each."),
            Order(6, 3, partial(whole, on_edges=1), "Three crosses. One is cut short by the edge."),
            Order(6, 4, partial(whole, on_edges=2), "Four crosses. Two of them are on an edge."),
        ),
        "That press flipped a white token to black. Look for a cross that is all black, "
        "and press its middle.",
    ),
    "false-crosses": DrillSet(
        (
            Order(6, 3, false_cross, "One cross here is false. Start from a tip that sticks out."),
            Order(6, 4, false_cross, "Find the topmost black token, and press below it. Repeat."),
            Order(7, 5, false_cross, "Trust the tips, whatever you see in the middle."),
        ),
        "That press is not needed. Find the outermost black token, and press one step inwards.",
        by_sight=True,
    ),
    "corners": DrillSet(
        (
            Order(
                5,
                3,
                partial(cornered, count=1),
                "Start at the black corner. Which of its three presses flips the fewest white "
                "tokens? Then follow the tips.",
            ),
            Order(5, 4, partial(cornered, count=2), "Settle both black corners, then the tips."),
            Order(6, 5, partial(cornered, count=3), "Three black corners. Take them first."),
        ),
        "That press is not needed. At a black corner, pick the press that flips the fewest white "
        "tokens.",
        by_sight=True,
    ),
    "chase": DrillSet(
        (
            from_edge(
                5, 4, "top", "The top row needs no press. Press below each black token, row by row."
            ),
            from_edge(5, 5, "bottom", "This time the bottom row needs no press. Chase upwards."),
            from_edge(6, 6, "right", "The right column needs no press. Chase to the left."),
        ),
        "That press is not needed. Press just past each highlighted black token, and nowhere else.",
    ),
    "pencil": DrillSet(
        (
            from_edge(
                5,
                4,
                "top",
                "Pencil is on. Mark the whole chase from the top, then play your marks.",
            ),
            from_edge(
                5, 5, "top", "From the top again. Mark below each token that would end black."
            ),
            from_edge(5, 5, "left", "Now from the left. Mark the whole chase before you play it."),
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
                "Tap Guess, drag along the whitest edge, and chase from it.",
            ),
            Order(5, 5, partial(likely, guesses=0), "Only one edge works. Which is likeliest?"),
            Order(
                5,
                5,
                partial(likely, guesses=0, drops=1),
                "The whitest edge is likely, but not certain. Check before you play your marks.",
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
                "The top row has one press. Tap Guess, mark the one that leaves it whitest, "
                "then chase.",
                "top",
            ),
            Order(
                5,
                5,
                partial(likely, guesses=1),
                "Every edge has a press. Find the guess that leaves its edge whitest.",
            ),
            Order(6, 7, partial(likely, guesses=1), "One guess again, on a bigger board."),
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
                "One guess is enough, but not the likeliest one. Watch your marks against par.",
            ),
            Order(
                6,
                6,
                partial(over_par_first, drops=1),
                "Try the likeliest guess. Rub it out as soon as it needs more marks than par.",
            ),
            Order(
                6,
                7,
                partial(over_par_first, drops=2),
                "One guess is enough. You may rub out several before you find it.",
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
                "The top row has two presses. Guess the two that leave it whitest, then chase.",
                "top",
            ),
            Order(
                6,
                8,
                partial(likely, guesses=2, sides=["left"]),
                "The left column has two presses. Find them, then chase to the right.",
                "left",
            ),
            Order(
                6,
                8,
                partial(likely, guesses=2),
                "Choose the edge yourself. Which one can two presses leave whitest?",
            ),
        ),
        _MARK_FIRST,
        in_pencil=True,
    ),
    "symmetry": DrillSet(
        (
            mirrored(
                6, 8, "mirror", "Left mirrors right. Guess a pair on the top or the bottom row."
            ),
            mirrored(
                6, 8, "flip", "Top mirrors bottom. Guess a pair on the left or the right column."
            ),
            mirrored(7, 10, "mirror", "Find the mirror, guess a pair, and mark both halves alike."),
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
                "The top row has no presses. One of the two tokens under the holes needs a "
                "press. Use Pencil and Guess to find which.",
                holes=mask_of([11, 13]),
            ),
            Order(
                5,
                4,
                chased_down,
                "The edges wrap. The top two rows have no presses, so chase down from the second.",
                wrap=True,
            ),
            Order(
                6,
                4,
                chased_down,
                "A press flips an X, and the top row has no presses. Clear each row in turn, "
                "working in from its ends.",
                shape="diagonal",
            ),
        ),
        "That press is not needed. Find a black token that only one press can still flip.",
    ),
    "sure-method": DrillSet(
        (
            Order(5, 8, needs_fixing, "Any number of moves will do. Chase down from the top."),
            Order(5, 11, needs_fixing, "Chase down, fix the last row, and chase again."),
            Order(6, 12, needs_fixing, "Each size has its own table. Chase down to see this one."),
        ),
        None,
    ),
}
