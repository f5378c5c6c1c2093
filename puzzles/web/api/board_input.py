"""A board in a request body, and in an answer."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from puzzles.boards import reading
from puzzles.core.errors import Invalid
from puzzles.web.api.fields import Flag, Text
from solver import Board
from solver.shapes import SHAPES, with_shape

# The longest spelling of one board is a 32×32 game ID of Flip's, at about 262,000.
MAX_TEXT = 300_000


def cell_list(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


class Shapes(serializers.ListField):
    """Checked in one pass: a field for each of a million cells would take seconds."""

    child = cell_list()
    default_error_messages = {"invalid": gettext_lazy("Expected a list of lists of cells.")}

    def to_internal_value(self, data: Any) -> list[list[int]]:
        if not isinstance(data, list) or not all(
            isinstance(shape, list) and all(type(cell) is int for cell in shape) for shape in data
        ):
            self.fail("invalid")
        return data


class BoardTextSerializer(serializers.Serializer[Any]):
    board = Text(
        max_length=MAX_TEXT,
        trim_whitespace=False,
        help_text="Any spelling that the solver reads, such as `wbbb/wbbw/bbww/wwbb`.",
    )
    black = Text(
        max_length=40,
        allow_null=True,
        default=None,
        help_text="The symbol that means black, where the spelling leaves it unclear.",
    )
    wrap = Flag(default=False, help_text="Whether opposite edges are neighbours.")


class BoardInputSerializer(BoardTextSerializer):
    shapes = Shapes(
        allow_null=True,
        default=None,
        help_text="The cells that each press turns, when that is not the usual cross.",
    )
    shape = serializers.ChoiceField(
        tuple(SHAPES), allow_null=True, default=None, help_text="What every press turns, by name."
    )


def board_in(body: dict[str, Any]) -> Board:
    """The board that a BoardInputSerializer's data describes. Only `board` is required."""
    shape, shapes = body.get("shape"), body.get("shapes")
    if shape and shapes is not None:
        raise Invalid("bad_board", _("Give either a named shape or a list of shapes, not both."))
    if shape and shape not in SHAPES:
        raise Invalid(
            "bad_board", _("The shape is one of %(names)s.") % {"names": ", ".join(SHAPES)}
        )
    board = reading.read_board(
        body["board"], black=body.get("black"), wrap=body.get("wrap", False), shapes=shapes
    )
    return replace(board, geometry=with_shape(board.geometry, shape)) if shape else board


class BoardSerializer(serializers.Serializer[Any]):
    """A board as it was read."""

    board = serializers.ListField(child=serializers.CharField(), help_text="Rows of b, w and _.")
    wrap = serializers.BooleanField()
    shapes = Shapes(required=False, allow_null=True)
