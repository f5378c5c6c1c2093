"""Reads a page as it stands, with its hidden parts, for what a translation can get wrong."""

import re
from pathlib import Path

from django.conf import settings

from puzzles.models.assignments import Assignment
from puzzles.models.league import League
from puzzles.players.models import Player

_READ = Path(__file__).with_name("reading.js").read_text().rstrip(";\n")
_SAME_EVERYWHERE = ("Token Flip", "Lights Out", "API", "CSV", "JSON", "UTC", "QR")
# Addresses, boards, cookies' names, blanks that a script fills in, and a lesson's lettered tokens.
_NOT_WORDS = r"(https?://|localhost)\S+|\S+@\S+|\b[bw_]{2,}\b|“[a-z_-]+”|\{\w+\}|\b[A-E]{1,3}\b"


def _names():
    """Those of people, their things and the languages."""
    return [
        *(str(row) for model in (Player, League, Assignment) for row in model.objects.all()),
        *dict(settings.LANGUAGES).values(),
        *_SAME_EVERYWHERE,
    ]


def texts_of(page):
    return [" ".join(text.split()) for _, text in page.evaluate(_READ)["texts"]]


def faults_of(page, names=()):
    """For a language that has no plain letters. `names` are what users typed."""
    found = page.evaluate(_READ)
    known = sorted([*names, *_names()], key=len, reverse=True)
    excused = re.compile("|".join([_NOT_WORDS, *map(re.escape, known)]))
    return [
        *(
            f"Not translated: {' '.join(text.split())[:120]!r} in {place}"
            for place, text in found["texts"]
            if re.search("[A-Za-z]", excused.sub("", text))
        ),
        *(f"Decimal comma: {place}" for place in found["commas"]),
        *(f"Cut off: {place}" for place in found["cut"]),
        *(f"Reversed: {place}" for place in found["reversed"]),
    ]
