from pathlib import Path

import pytest

from puzzles.core.screening import Screen
from puzzles.models.abuse import STANDARD_WORDS
from puzzles.players.spellings import WordList

SCREEN = Screen("\n".join(STANDARD_WORDS.split()), "Token Flip")
ORDINARY = [
    name
    for line in Path(__file__).with_name("ordinary_names.txt").read_text("utf-8").splitlines()
    for name in line.split(", ")
]
DISGUISES = {
    "plain": str,
    "capitals": str.upper,
    "spaces": " ".join,
    "dots": ".".join,
    "split": lambda word: f"{word[:2]}_{word[2:]}",
    "digits": lambda word: word.translate(str.maketrans("aeio", "4310")),
    "cyrillic": lambda word: word.translate(str.maketrans("aceiops", "асеіорѕ")),
    "greek capitals": lambda word: word.upper().translate(str.maketrans("AEHIKNOT", "ΑΕΗΙΚΝΟΤ")),
    "accents": lambda word: word.translate(str.maketrans("aeiou", "áëîøü")),
    "joiners": "\u200d".join,
    "stretched": lambda word: word[:1] + word[1:2] * 4 + word[2:],
    "numbered": lambda word: f"{word}2027",
    "in a phrase": lambda word: f"big {word} fan",
    "camel case": lambda word: f"Big{word.capitalize()}Fan",
}


def test_ordinary_names_pass():
    assert len(ORDINARY) == 280
    assert [name for name in ORDINARY if SCREEN.blocks(name) or SCREEN.reserves(name)] == []


@pytest.mark.parametrize("disguise", DISGUISES.values(), ids=DISGUISES)
def test_every_standard_word_is_found_in_disguise(disguise):
    spellings = [disguise(word.strip("*")) for word in STANDARD_WORDS.split()]
    assert [name for name in spellings if not SCREEN.blocks(name)] == []


@pytest.mark.parametrize(
    "name",
    [
        "motherfucker",
        "bigassholefan",
        "shiit",
        "ꜰᴜᴄᴋ",
        "ｆｕｃｋ",
        "5h1t",
        "sIut",
        "a$$",
        "マンコ",
        "你是傻逼吗",
        "شـرمـوطة",
    ],
)
def test_other_spellings_are_found(name):
    assert SCREEN.blocks(name)


@pytest.mark.parametrize(
    "name",
    [
        *("anonymous", "An0nym0us", "A d m i n", "Аdmіn", "Adrnin", "Admln", "ΑDΜΙΝ", "admin_2"),
        *("M0derat0r", "TokenFlip", "T0ken-F1ip", "Token Flip Admin"),
    ],
)
def test_a_reserved_name_is_found_in_disguise(name):
    assert SCREEN.reserves(name)


def test_a_wildcard_opens_only_its_own_end():
    words = WordList(["turnip*", "*swede", "Репа"])
    assert all(map(words.is_in, ["turniphead", "bigswede", "РЕПА"]))
    assert not any(map(words.is_in, ["bigturnip", "sweden", "репатриант"]))
