"""Text that is cached, stored or drawn must not carry one reader's language to another."""

import pytest
from django.utils import translation
from django.utils.translation import trans_real

from puzzles.core import site
from puzzles.learn.course import TO_PAR
from puzzles.learn.teaching import _beats_in, beats_of
from puzzles.models.packs import Pack
from puzzles.packs import starters
from puzzles.pictures import subjects
from puzzles.play import warm_ups
from tests.factories import NOON, make_daily, make_puzzle

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def bracketed_german(monkeypatch):
    """German that puts each message in brackets, and has no real catalogue to go stale."""
    german = trans_real.translation("de")
    monkeypatch.setattr(german, "gettext", lambda text: f"[{text.split(chr(4))[-1]}]")
    monkeypatch.setattr(
        german, "ngettext", lambda one, many, count: f"[{one if count == 1 else many}]"
    )
    _beats_in.cache_clear()
    yield
    _beats_in.cache_clear()


def sayings(beats):
    for beat in beats:
        answers = [*beat["answers"].values(), *(one["answer"] for one in beat["choices"])]
        yield from (beat["say"], beat["otherwise"], *(one["label"] for one in beat["choices"]))
        yield from (answer["say"] for answer in answers if answer)


@pytest.mark.usefixtures("bracketed_german")
def test_every_word_of_a_lesson_follows_its_reader():
    for lesson in TO_PAR.lessons:
        english = list(filter(None, sayings(beats_of(lesson.slug))))
        with translation.override("de"):
            german = list(filter(None, sayings(beats_of(lesson.slug))))
        assert german == [f"[{text}]" for text in english]
        assert not beats_of(lesson.slug)[0]["say"].startswith("[")


@pytest.mark.usefixtures("bracketed_german")
def test_a_cached_warm_up_follows_its_reader():
    puzzle = make_puzzle("wbbb/wbbw/bbww/wwbb")
    english = str(warm_ups.for_twist(puzzle)["advice"])
    with translation.override("de"):
        assert str(warm_ups.for_twist(puzzle)["advice"]) == f"[{english}]"


def test_a_starter_pack_is_stored_in_english_and_translated_until_edited(client, monkeypatch):
    words = {"starter pack\x04First 20": "Die ersten 20"}
    monkeypatch.setattr(trans_real.translation("de"), "gettext", lambda text: words.get(text, text))
    with translation.override("de"):
        starters.make_next(NOON)
    assert list(Pack.objects.values_list("slug", "title")) == [("first-20", "First 20")]

    def heading(language):
        with translation.override("en"):
            page = client.get("/packs/first-20/", headers={"Accept-Language": language}).text
        return page.partition("<h1><bdi>")[2].partition("<")[0]

    assert (heading("de"), heading("en")) == ("Die ersten 20", "First 20")
    Pack.objects.update(title="Week one")
    assert heading("de") == "Week one"


@pytest.mark.usefixtures("bracketed_german")
def test_a_link_picture_is_the_same_in_every_language():
    daily = make_daily()
    english = subjects.of_daily(daily, site.details(), NOON)
    with translation.override("de"):
        assert str(daily) == "[Puzzle 1]"
        assert subjects.of_daily(daily, site.details(), NOON) == english
        assert translation.get_language() == "de"
