"""What every template has with no `load`."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.translation import get_language, get_language_bidi, gettext

from puzzles.core.wording import left_to_right, worded
from puzzles.models import Puzzle
from puzzles.models.site import SiteDetails
from puzzles.web.ranks import nth_place, with_ranks
from puzzles.web.scripts import script
from puzzles.web.thumbnails import thumbnail
from solver.shapes import SHAPES

register = template.Library()
register.simple_tag(script)
register.simple_tag(thumbnail)
register.filter(nth_place)
register.filter(with_ranks)


@register.simple_tag
def language_attributes() -> str:
    direction = "rtl" if get_language_bidi() else "ltr"
    return format_html('lang="{}" dir="{}"', get_language(), direction)


@register.filter
def naming(sentence: str, site: SiteDetails) -> str:
    """Puts the site's name in place of {site}. The result is plain text, and so is escaped."""
    return site.name.join(sentence.split("{site}"))


@register.filter
def board_size(board: Any) -> str:
    return left_to_right(f"{board.width}×{board.height}")


@register.filter
def twist_words(puzzle: Puzzle) -> str:
    """How a board differs from a plain one, such as "Flips an X · Holes"."""
    words = []
    if (shape := puzzle.shape) != "cross":
        words.append(worded(SHAPES[shape].caption) if shape else gettext("Flips mixed patterns"))
    if puzzle.wrap:
        words.append(gettext("Edges wrap"))
    if "_" in puzzle.rows:
        words.append(gettext("Holes"))
    return " · ".join(words)
