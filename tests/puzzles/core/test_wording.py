import pickle

import pytest
from django.utils import translation

from puzzles.boards import reading
from puzzles.core.errors import Invalid
from puzzles.core.wording import worded
from solver import Board, formats
from solver.coach import explain
from solver.hints import hint


@pytest.fixture
def marked(monkeypatch):
    """A language that puts each message in angle brackets."""
    monkeypatch.setattr(translation, "gettext", lambda text: f"<{text}>")
    monkeypatch.setattr(translation, "pgettext", lambda context, text: f"<{context}: {text}>")
    monkeypatch.setattr(translation, "ngettext", lambda one, many, count: f"<{count}: {many}>")


def test_english_is_what_the_solver_said():
    said = explain(Board.parse("wbbb/wbbw/bbww/wwbb")).as_json()
    assert worded(said) == said


def test_every_sentence_of_the_coach_is_translated(marked):
    board = Board.parse("wbbb/wbbw/bbww/wwbb")
    told, hinted = worded(pickle.loads(pickle.dumps(explain(board))).as_json()), hint(board)
    assert told["label"].startswith("<technique: ")
    reasons = [step["reason"] for step in told["steps"]]
    for text in [*reasons, *worded([hinted.where, hinted.reason, hinted.press])]:
        assert text.startswith("<")
        assert text.count("<") == text.count(".>") > 0
        assert "%" not in text


def test_a_readers_error_is_translated_with_its_place(marked):
    with pytest.raises(Invalid) as refusal:
        reading.read_board("bwb\nbw\nbbb")
    assert refusal.value.detail == "<Line 2: <2: Row 2 has 2 cells, but row 1 has 3.>>"


def test_a_readers_note_keeps_what_was_typed(marked):
    [(_, notes)] = reading.read_boards("Sale 100%s off\n\nbw\nwb")
    assert notes == ["<Line 1 was skipped: 'Sale 100%s off'.>"]


def test_a_large_number_is_grouped_for_the_language():
    with pytest.raises(ValueError, match="1,000,000") as error:
        formats.read_one("b" * 1_000_001)
    with translation.override("de"):
        assert "1.000.000" in worded(str(error.value))
