"""Deciding which symbol is black. Symbols are compared in lower case."""

from collections import Counter
from collections.abc import Iterable, Sequence

from solver.errors import BoardError
from solver.formats.rows import quoted
from solver.wording import gettext as _
from solver.wording import joined

HOLE = "_"
_DARK_WORDS = frozenset({"black", "true", "on", "yes", "dark", "lit", "+1"})
_LIGHT_WORDS = frozenset({"white", "false", "off", "no", "light", "unlit", "-1"})
WORDS = _DARK_WORDS | _LIGHT_WORDS
_DARK = _DARK_WORDS | frozenset("b1x#*@+ty×■●◼◾▪◆★█▓•⬛⚫⬤🔲🖤🌑✖❌✗✕☑☒✅")
_LIGHT = _LIGHT_WORDS | frozenset("w0.-fn·□○◻◽▫◇☆░◯⬜⚪🔳🤍🌕⭕☐◦")
# A ring is a white stone beside a cross, and a lit lamp beside a dot.
_RING_IS_WHITE_BESIDE = frozenset("x×1")
_RING_IS_BLACK_BESIDE = frozenset(".-·_")
# Black and no, or blanc and noir.
_BOTH_WAYS_ROUND = frozenset("bn")
KNOWN = _DARK | _LIGHT | {"o", HOLE}


def is_dark(symbol: str) -> bool:
    return symbol in _DARK


def colours_of(cells: Iterable[str]) -> set[str]:
    return {cell.lower() for cell in cells} - {HOLE}


def is_plain(symbols: set[str]) -> bool:
    """Whether these can be all the symbols of a board, with nothing to explain."""
    colours = symbols - {HOLE}
    return len(colours) <= 2 and (not colours or _usual_black(colours) is not None)


def stray_symbol(cells: Sequence[str]) -> tuple[int, str] | None:
    """Where a third symbol first appears, and a sentence about it."""
    counts = Counter(cell.lower() for cell in cells if cell != HOLE)
    if len(counts) <= 2 and "" not in counts:
        return None
    if "" in counts:
        return cells.index(""), _("the cell is empty. Write a symbol for white too, such as 0.")
    ranked = sorted(counts, key=lambda symbol: (symbol not in KNOWN, -counts[symbol]))
    partner = next((other for other in ranked[1:] if is_plain({ranked[0], other})), ranked[1])
    pair = (ranked[0], partner)
    index = next(i for i, cell in enumerate(cells) if cell.lower() not in (*pair, HOLE))
    first, second = (quoted(_as_written(symbol, cells)) for symbol in pair)
    return index, _("%(symbol)s is a third symbol, on a board of %(first)s and %(second)s.") % {
        "symbol": quoted(cells[index]),
        "first": first,
        "second": second,
    }


def translate(cells: Sequence[str], black: str | None) -> tuple[str, list[str]]:
    """Cells of at most two symbols and holes, as b, w and _, with notes on any guess."""
    lowered = [cell.lower() for cell in cells]
    symbols = set(lowered)
    notes: list[str] = []
    colours = symbols - {HOLE}
    if HOLE in symbols and len(colours) <= 1 and _is_blank(colours, black):
        colours = symbols
        notes.append(
            _("'_' was read as a token. Beside b and w, or any two symbols, it is a hole.")
        )
    written = [quoted(_as_written(symbol, cells)) for symbol in sorted(colours)]
    if black is None:
        dark = _usual_black(colours) if colours else ""
        if dark is None:
            raise BoardError(_ask_for_black(colours, written, cells))
    else:
        dark = black.lower()
        if dark not in colours and len(colours) == 2:
            raise BoardError(
                _("Black is given as %(symbol)s, but the board holds %(first)s and %(second)s.")
                % {"symbol": quoted(black), "first": written[0], "second": written[1]}
            )
    letters = {HOLE: HOLE} | {symbol: "b" if symbol == dark else "w" for symbol in colours}
    return "".join([letters[symbol] for symbol in lowered]), notes


def _is_blank(colours: set[str], black: str | None) -> bool:
    """In `X_X` the underscore is the other colour; in `b_b` it is a hole."""
    if black == HOLE:
        return True
    marks = {black.lower()} if black else (_DARK | {"o"}) - {"1"}
    return bool(colours & marks - {"b", "w"})


def _usual_black(colours: set[str]) -> str | None:
    """The black symbol, "" if all is white, or None if custom does not say."""
    if colours == _BOTH_WAYS_ROUND:
        return None
    if "o" in colours:
        others = colours - {"o"}
        if others <= _RING_IS_WHITE_BESIDE:
            return min(others, default="")
        return "o" if others <= _RING_IS_BLACK_BESIDE else None
    dark, light = colours & _DARK, colours & _LIGHT | colours & {HOLE}
    if len(dark) > 1 or len(light) > 1 or dark | light != colours:
        return None
    return min(dark, default="")


def _ask_for_black(colours: set[str], written: list[str], cells: Sequence[str]) -> str:
    if ("o" in colours and colours <= KNOWN) or colours == _BOTH_WAYS_ROUND:
        doubt = _("%(first)s and %(second)s are used both ways round.")
    elif len(colours) == 2:
        doubt = _("It is unclear which of %(first)s and %(second)s is black.")
    else:
        doubt = _("It is unclear whether %(first)s is black or white.")
    example = quoted(_as_written(max(colours), cells))[1:-1]
    if not example.isalnum():
        example = f"'{example}'"
    advice = _(
        "Say which symbol is black (on the command line, --black %(symbol)s), or write b and w."
    )
    return joined(
        doubt % {"first": written[0], "second": written[-1]}, advice % {"symbol": example}
    )


def _as_written(symbol: str, cells: Sequence[str]) -> str:
    return next(cell for cell in cells if cell.lower() == symbol)
