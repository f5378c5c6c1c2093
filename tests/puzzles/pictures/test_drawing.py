import subprocess
import sys
from dataclasses import replace

import pytest

from puzzles.pictures.card import HEIGHT, WIDTH, Card
from puzzles.pictures.drawing import lettering
from puzzles.pictures.drawing.layout import MARGIN
from puzzles.pictures.png import png_of
from tests.puzzles.pictures.looking import opened

PACK = Card(site="Token Flip", eyebrow="Pack", title="Café", stand_in="Stars", badge="2 boards")


@pytest.mark.parametrize(
    ("title", "drawn"),
    [
        ("Cafe\u0301", "Café"),
        ("🎉 Café 👩‍👩‍👧 ❤️", "Café"),
        ("\u202eCafé\n\x00", "Café"),
        ("点灯 2", "Stars"),
        ("ألغاز", "Stars"),
        ("🎉!", "Stars"),
    ],
)
def test_what_the_fonts_lack_is_never_drawn_as_a_box(title, drawn):
    assert png_of(replace(PACK, title=title)) == png_of(replace(PACK, title=drawn))


@pytest.mark.parametrize("face", [lettering.SERIF, lettering.SANS])
def test_the_fonts_have_latin_greek_and_cyrillic(face):
    text = "Zażółć Straße İğ Tiếng Việt Ελληνικά Школа її 6×6 · “it’s” – …"
    assert lettering.drawable(text, face) == text


@pytest.mark.parametrize("filler", ["W", "Wide words ", "i "])
def test_the_longest_texts_keep_clear_of_the_edges(filler):
    text = filler * 500
    pack = replace(PACK, site=text[:40], title=text[:80], detail=text[:500])
    for card in (pack, Card(site="", title=text[:40], detail=text[:160])):
        # Felt has little red in it, and lettering has much.
        ink = opened(png_of(card)).getchannel("R").point(lambda red: red > 120)
        _, top, right, bottom = ink.getbbox()
        assert right <= WIDTH - MARGIN + 4
        assert 30 <= top < bottom <= HEIGHT - 30


def test_a_long_title_is_cut_between_words():
    block = lettering.fit("Corners, edges and middles", lettering.SERIF, 260, [(60, 1), (40, 1)])
    assert (block.font.size, block.lines) == (40, ["Corners…"])


def test_a_process_starts_without_pillow():
    program = (
        "import sys, django; django.setup(); "
        "import tokenflip_site.urls, puzzles.pictures.tags; print('PIL' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
