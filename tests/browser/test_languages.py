"""What scripts draw, in the pseudo-language, and a pupil's lesson in two real ones."""

import re
from functools import cache
from random import Random

import pytest
from django.utils import translation
from playwright.sync_api import expect

from puzzles.homework import contents
from puzzles.learn import drills
from puzzles.learn.teaching import beats_of
from tests.browser import screens
from tests.browser.actions import DESKTOP, SMALL_PHONE, button, press, token
from tests.browser.proofreading import faults_of, texts_of
from tests.browser.screens import click, part, see, solution
from tests.factories import make_player
from tests.homework_factories import set_work
from tests.pupil_factories import make_class
from tools.catalogues import extracting, files


@pytest.fixture
def phone(new_page, monkeypatch):
    monkeypatch.setattr(drills, "Random", lambda: Random(1))
    return lambda locale: new_page(**SMALL_PHONE, reduced_motion="reduce", locale=locale)


@pytest.mark.parametrize("tour", screens.TOURS)
def test_what_scripts_draw_is_translated_and_fits(phone, pseudo, tour):
    page = phone(pseudo)
    faults = {fault: screen for screen in tour(page) for fault in faults_of(page, screens.TYPED)}
    assert not faults, "\n".join(f"{screen}: {fault}" for fault, screen in faults.items())


def test_the_proofreader_finds_each_kind_of_fault(phone, pseudo, console_errors):
    page = phone(pseudo)
    page.goto("/rules/")
    assert faults_of(page) == []
    page.evaluate("""async () => {
      document.querySelector("main").insertAdjacentHTML("beforeend", `
        <p hidden>Hidden</p> <template><img alt="Kept"></template> <svg><rect data-x="1,5"/></svg>
        <p id="narrow">ŵííðéé</p> <p dir="rtl">لوحة 5×7</p>`);
      document.querySelector("#narrow").style.width = "9px";
      (await import("/static/tokenflip/js/wording.js")).gettext("Next drill");
    }""")
    assert faults_of(page, ["لوحة"]) == [
        "Not translated: 'Hidden' in main#main > p",
        "Not translated: 'Kept' in img [alt]",
        'Decimal comma: svg > rect [data-x="1,5"]',
        'Cut off: "ŵííðéé" in main#main > p#narrow crosses the edge of p#narrow',
        'Reversed: "5×7" in main#main > p',
    ]
    assert console_errors.pop() == "/rules/ was not sent: Next drill"


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"%\(\w+\)\w|<.*?>", " ", text).lower()))


@cache
def english_words(language):
    """Those of the site's English that its translation never uses."""
    english, translated = set(), set()
    for message in files.read(language):
        if message.id:
            english |= words_in(" ".join(extracting.key_of(message)[1:]))
            forms = message.string if message.pluralizable else [message.string]
            translated |= words_in(" ".join(forms))
    return english - translated - {"token", "flip"}


@pytest.mark.parametrize("language", ["es", "ar"])
def test_a_pupil_goes_from_their_card_to_par_on_a_guessing_lesson(phone, language):
    league, (card,) = make_class(make_player("Inés"), "Zoë", name="5º")
    league.language = language
    league.save()
    set_work(league, contents.lessons(["one-guess"]), title="№ 1")
    page = phone("en-GB")

    def read():
        expect(page.locator("html")).to_have_attribute("lang", language)
        assert not words_in(" ".join(texts_of(page))) & english_words(language), page.url

    def choose(english):
        with translation.override(language):
            label = translation.gettext(english)
        click(page, f'button:text-is("{label}")')

    with translation.override(language):
        beats = beats_of("one-guess")
    page.goto(f"/class/#{card.code}")
    page.wait_for_url(f"**{league.get_absolute_url()}")
    read()
    page.get_by_role("link", name="№ 1").click()
    see(page, 'a[href*="one-guess"]')
    read()
    click(page, 'a[href*="one-guess"]')
    for number, beat in enumerate(beats, start=1):
        expect(page.locator("#beat-title")).to_contain_text(str(number))
        read()
        press(page, *(group[0] for group in beat["wanted"]), board="#beat-board")
        for choice in beat["choices"]:
            if not choice["answer"]:
                click(page, f'#beat-buttons button:text-is("{choice["label"]}")')
    for drill in (1, 2, 3):
        see(page, '#drill[data-phase="playing"]')
        cells = solution(page)
        read()
        click(page, part("guess"))
        press(page, *cells)
        read()
        click(page, part("play-marks"))
        see(page, ".says.won")
        read()
        expect(page.locator("#moves")).to_have_text(str(len(cells)))
        if drill < 3:
            choose("Next drill")
    expect(page.locator("#stages .done")).to_have_count(4)


def test_right_to_left_mirrors_no_board_arrow_key_or_edge_button(phone):
    page = phone("ar")
    page.goto("/learn/choosing-the-edge/#drill-1")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    solution(page)
    assert token(page, 0).bounding_box()["x"] < token(page, 1).bounding_box()["x"]
    token(page, 1).focus()
    for key, cell in (("ArrowRight", 2), ("ArrowLeft", 1), ("ArrowLeft", 0)):
        page.keyboard.press(key)
        expect(token(page, cell)).to_be_focused()

    step = [len(beat["choices"]) for beat in beats_of("choosing-the-edge")].index(4) + 1
    page.goto(f"/learn/choosing-the-edge/#step-{step}")
    with translation.override("ar"):
        left, right = (
            button(page, translation.pgettext("an edge of the board, as seen on the screen", side))
            for side in ("Left", "Right")
        )
    assert left.bounding_box()["x"] < right.bounding_box()["x"]
    page.set_viewport_size(DESKTOP["viewport"])
    words, board = (page.locator(each).bounding_box() for each in ("#beat-coach", "#beat-board"))
    assert words["x"] + words["width"] <= board["x"]

    page.goto("/learn/chasing-rows/")
    first, second, *_ = page.locator(".dots").first.locator("i").all()
    assert first.bounding_box()["x"] < second.bounding_box()["x"]
