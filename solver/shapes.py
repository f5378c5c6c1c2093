"""The flip shapes that have names."""

from dataclasses import dataclass, replace

from solver.errors import OptionError
from solver.geometry import CROSS, Geometry, per_geometry, stamp
from solver.wording import gettext as _
from solver.wording import pgettext


@dataclass(frozen=True)
class Shape:
    name: str
    label: str
    caption: str
    """For players, who would take the label "Square" for the shape of the board."""
    sentence: str
    offsets: tuple[tuple[int, int], ...]
    """What a press turns, as (down, right) from the pressed token."""


_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_LEAPS = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))

SHAPES = {
    shape.name: shape
    for shape in (
        Shape(
            "cross",
            pgettext("flip shape", "Cross"),
            # Translators: a caption: what one press does on this board.
            _("Flips a cross"),
            _("A press flips the token and those above, below and beside it."),
            CROSS,
        ),
        Shape(
            "diagonal",
            pgettext("flip shape", "Diagonal"),
            # Translators: a caption: what one press does on this board.
            _("Flips an X"),
            _("A press flips the token and its four diagonal neighbours."),
            ((0, 0), *_CORNERS),
        ),
        Shape(
            "square",
            pgettext("flip shape", "Square"),
            # Translators: a caption: what one press does on this board.
            _("Flips a 3×3 block"),
            _("A press flips the token and all eight of its neighbours."),
            CROSS + _CORNERS,
        ),
        Shape(
            "knight",
            pgettext("flip shape", "Knight"),
            # Translators: a caption: what one press does on this board.
            _("Flips knight’s moves"),
            # Translators: the knight in chess.
            _(
                "A press flips the token and those a knight’s move away: two steps one way and "
                "one step to the side."
            ),
            ((0, 0), *_LEAPS),
        ),
    )
}


def with_shape(geometry: Geometry, name: str) -> Geometry:
    """The same size, holes and wrap, with every press turning the named shape."""
    if name not in SHAPES:
        raise OptionError(f"The shape is one of {', '.join(SHAPES)}, not {name!r}.")
    return replace(geometry, shapes=stamp(geometry, SHAPES[name].offsets))


@per_geometry
def shape_name(geometry: Geometry) -> str | None:
    """None for shapes of the board's own. Where two names fit a tiny board, the first."""
    if geometry.shapes is None:
        return "cross"
    return next((name for name in SHAPES if with_shape(geometry, name) == geometry), None)


def twists(geometry: Geometry) -> list[str]:
    """A sentence for each way in which the board differs from a plain one."""
    sentences: list[str] = []
    if (name := shape_name(geometry)) is None:
        sentences.append(_("Different tokens flip different patterns when they are pressed."))
    elif name != "cross":
        sentences.append(SHAPES[name].sentence)
    if geometry.wrap:
        sentences.append(
            _("The edges wrap: a press at one edge reaches round to the opposite one.")
        )
    if geometry.holes:
        sentences.append(
            _("The holes cannot be pressed, and a press beside one flips fewer tokens.")
        )
    return sentences
