"""How the chase changes under each twist, told without a look at the board's colours."""

from solver.geometry import Geometry
from solver.shapes import shape_name
from solver.wording import gettext as _

TWIST_ADVICE = {
    "holes": _(
        "A hole stops the chase. Guess whether the token just past it is pressed, as "
        "you do on the edge."
    ),
    "wrap": _(
        "When the edges wrap, find two rows or columns side by side that have no "
        "presses, and chase away from them."
    ),
    "diagonal": _(
        "When a press flips an X, a black token is flipped from the next row, one step "
        "to the side. Start at the ends of a row, where there is only one such step."
    ),
    "square": _(
        "When a press flips a 3×3 block, work from a corner whose two edges have no "
        "presses. Press diagonally beyond each black token."
    ),
    "knight": _(
        "When a press flips knight’s moves, find two rows at the edge that have no "
        "presses. A black token is then flipped from two rows on, one step to the side. "
        "Start at the ends of a row."
    ),
}


def advice_for(geometry: Geometry) -> list[str]:
    """Nothing for a plain board, or for twists that come together, since each alters the other."""
    twists = ["holes"] * bool(geometry.holes) + ["wrap"] * geometry.wrap
    if (shape := shape_name(geometry)) != "cross":
        twists.append(shape or "")
    return [TWIST_ADVICE[twist] for twist in twists if len(twists) == 1 and twist in TWIST_ADVICE]
