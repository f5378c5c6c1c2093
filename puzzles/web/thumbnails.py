"""A board as a small picture, styled by thumbnail.css."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from puzzles.models import Puzzle

_LAYERS = {"?": ["covered"], "_": ["hole"], "w": ["white"], "b": ["black", "ring", "core"]}
_CELL = 20
_MARGIN = 4


def thumbnail(
    puzzle: Puzzle,
    shown: bool = True,
    heat: Mapping[int, int] | None = None,
    small: bool = False,
    presses: Sequence[int] = (),
) -> str:
    """A board as a picture, or just its size if not `shown`.

    `heat` counts many players' presses by cell, and `presses` are one player's.
    A `small` one leaves out the rings on black tokens, which are half of its bytes.
    """
    width, height = puzzle.width, puzzle.height
    symbols = puzzle.rows.replace("/", "") if shown else "?" * (width * height)
    centres = [
        (column * _CELL + _CELL // 2, row * _CELL + _CELL // 2)
        for row in range(height)
        for column in range(width)
    ]
    glows, shares = _heat_map(heat, symbols, centres) if heat and shown else ("", "")
    return format_html(
        '<svg class="thumbnail{}" viewBox="-{m} -{m} {w} {h}" role="img" aria-label="{}">'
        '<rect class="felt" x="-{m}" y="-{m}" width="{w}" height="{h}" rx="6"/>{}{}{}</svg>',
        " wraps" if shown and puzzle.wrap else "",
        _label(shown, bool(presses)) % {"width": width, "height": height},
        glows,
        _tokens(symbols, centres, small),
        _presses(presses, centres) if presses and shown else shares,
        m=_MARGIN,
        w=width * _CELL + 2 * _MARGIN,
        h=height * _CELL + 2 * _MARGIN,
    )


def _label(shown: bool, has_presses: bool) -> str:
    if not shown:
        return _("%(width)s by %(height)s board, hidden")
    if has_presses:
        return _("%(width)s by %(height)s board, with your presses")
    return _("%(width)s by %(height)s board")


def _tokens(symbols: str, centres: list[tuple[int, int]], small: bool) -> str:
    # A stroke of no length with round ends is a disc, so one path draws all tokens of a kind.
    dots: defaultdict[str, str] = defaultdict(str)
    for symbol, (x, y) in zip(symbols, centres, strict=True):
        dots[symbol] += f"M{x} {y}h0"
    depth = 1 if small else None
    paths = ((layer, path) for symbol, path in dots.items() for layer in _LAYERS[symbol][:depth])
    return format_html_join("", '<path class="{}" d="{}"/>', paths)


def _presses(presses: Sequence[int], centres: list[tuple[int, int]]) -> str:
    """A dot on each token whose presses counted, and a cross where they cancelled out."""
    paths: defaultdict[str, str] = defaultdict(str)
    for cell, count in sorted(Counter(presses).items()):
        x, y = centres[cell]
        if count % 2:
            paths["dot-edge"] += f"M{x} {y}h0"
            paths["dot"] += f"M{x} {y}h0"
        else:
            paths["cross-edge"] += f"M{x} {y}h0"
            paths["cross"] += f"M{x - 2} {y - 2}l4 4m0-4l-4 4"
    return format_html_join("", '<path class="{}" d="{}"/>', paths.items())


def _heat_map(
    heat: Mapping[int, int], symbols: str, centres: list[tuple[int, int]]
) -> tuple[str, str]:
    """The glow that goes under each pressed token, and its share that goes on top."""
    total, hottest = sum(heat.values()), max(heat.values())
    glows = format_html_join(
        "",
        '<rect class="heat" transform="translate({} {})" opacity="{}" '
        'x="-10" y="-10" width="20" height="20" rx="3"/>',
        ((*centres[cell], f"{0.2 + 0.8 * count / hottest:.2f}") for cell, count in heat.items()),
    )
    shares = format_html_join(
        "",
        '<g class="share on-{}" transform="translate({} {})"><circle r="6"/><text>{}%</text></g>',
        (
            (_LAYERS[symbols[cell]][0], *centres[cell], round(100 * count / total) or "<1")
            for cell, count in heat.items()
        ),
    )
    return glows, shares
