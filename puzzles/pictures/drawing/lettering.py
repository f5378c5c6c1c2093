"""Text that fits its space, in packaged fonts, with no box in place of a missing letter."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from PIL import ImageFont

SERIF = str(files("font_source_serif_pro") / "files" / "SourceSerifPro-Bold.otf")
SANS = str(files("font_source_sans_pro") / "files" / "SourceSansPro-Regular.otf")
BOLD = str(files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.otf")
_NO_CHARACTER = "\U0010ffff"


@dataclass(frozen=True)
class Block:
    font: ImageFont.FreeTypeFont
    lines: list[str]


@cache
def font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, size)


def drawable(text: str, face: str) -> str:
    """Without the emoji and signs that the face lacks. Empty if it lacks a letter or digit."""
    kept = ""
    for character in unicodedata.normalize("NFC", text):
        if character.isspace() or (character.isprintable() and _has(face, character)):
            kept += character
        elif character.isalnum():
            return ""
    return " ".join(kept.split()) if any(map(str.isalnum, kept)) else ""


def fit(text: str, face: str, width: int, choices: Sequence[tuple[int, int]]) -> Block:
    """By the first (size, most lines) that holds it in whole words, or else cut short."""
    for size, most in choices:
        sized = font(face, size)
        lines = _wrap(text, sized, width)
        if len(lines) <= most and " ".join(lines) == text:
            break
    if len(lines) > most:
        last = lines[most - 1]
        while sized.getlength(f"{last}…") > width:
            last = last.rpartition(" ")[0] or last[:-1]
        lines[most - 1 :] = [f"{last.rstrip('.,;:')}…"]
    return Block(sized, lines)


def _wrap(text: str, sized: ImageFont.FreeTypeFont, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and sized.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for character in word:
            if sized.getlength(lines[-1] + character) > width:
                lines.append("")
            lines[-1] += character
    return lines


def _has(face: str, character: str) -> bool:
    # Pillow cannot say what a font holds, but it draws all that is missing as the same box.
    return _shape(face, character) != _shape(face, _NO_CHARACTER)


@lru_cache(maxsize=1024)
def _shape(face: str, character: str) -> bytes:
    return bytes(font(face, 24).getmask(character))
