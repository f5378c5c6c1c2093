import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles.core.spreadsheets import as_text, from_text

TRICKY = st.text("=+-@＝'\"; \t\r\na", max_size=8)


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("Sum;=1+1", "Sum;'=1+1"),
        ("'Tis a well-made one, -ish", "'Tis a well-made one, -ish"),
    ],
)
def test_only_what_could_run_is_marked(text, cell):
    assert as_text(text) == cell


@given(TRICKY)
def test_no_piece_starts_a_formula_however_the_cell_is_split(text):
    for piece in re.split(r"[;\t\r\n]", as_text(text)):
        assert not piece.lstrip(' "').startswith(tuple("=+-@＝"))


@given(TRICKY)
def test_marking_is_undone_exactly(text):
    assert from_text(as_text(text)) == text
