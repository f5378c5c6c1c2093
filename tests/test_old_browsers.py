"""What the oldest supported browsers lack, and Chromium would let pass."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STYLES, SCRIPTS, TEMPLATES = (
    "tokenflip_site/static/**/*.css",
    "tokenflip_site/static/**/*.js",
    "templates/**/*.html",
)
TOO_NEW = {
    "light-dark: Firefox 120": (STYLES, r"light-dark\("),
    "has: Firefox 121": (STYLES, r":has\("),
    "color-mix: Chrome 111": (STYLES, r"color-mix\("),
    "ranges: Safari 16.4": (STYLES, r"\((width|height) *[<>]|[<>]=? *(width|height)\b"),
    "nesting: Firefox 117": (STYLES, r"&"),
    "newer layout": (STYLES, r"subgrid|\dr?lh\b|@starting-style|@scope"),
    "popover: Firefox 125": (TEMPLATES, r"\bpopover|<search\b|importmap"),
    "ARIA properties: Firefox 119": (SCRIPTS, r"\.aria[A-Z]|\.role ="),
    "array copies: Chrome 110": (SCRIPTS, r"\.to(Sorted|Reversed|Spliced)\("),
    "set methods": (SCRIPTS, r"\.(union|intersection|(symmetricD|d)ifference|isSubsetOf)\("),
    "lookbehind: Safari 16.4": (SCRIPTS, r"\(\?<[=!]"),
    "newer built-ins": (SCRIPTS, r"\.groupBy\(|withResolvers|AbortSignal\.any|URL\.(canP|p)arse"),
    "newer DOM": (SCRIPTS, r"checkVisibility|requestIdleCallback|Popover\("),
}


@pytest.mark.parametrize(("files", "too_new"), TOO_NEW.values(), ids=TOO_NEW)
def test_nothing_too_new_is_used(files, too_new):
    found = list(ROOT.glob(files))
    assert found
    assert [
        str(file.relative_to(ROOT)) for file in found if re.search(too_new, file.read_text())
    ] == []
