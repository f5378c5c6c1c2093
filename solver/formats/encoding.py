"""From a file's bytes to plain characters."""

import re
import unicodedata

import chardet

from solver.errors import BoardError
from solver.formats.rows import quoted

# A board has too few words to tell old code pages apart, so the others have to be named.
_RECOGNISED = (
    *("ascii", "cp1252", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# Zero-width and direction marks, emoji style selectors, and the end-of-file mark of DOS.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff\x1a]")
_TYPESET = str.maketrans("“”„‘’–—−", '"""\'\'---')


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text in UTF-8, UTF-16, UTF-32 or Windows-1252, unless `encoding` names another."""
    # A file's only accent may be its last byte, which alone would pass for UTF-8 cut short.
    detected = encoding or chardet.detect(
        data * 2, include_encodings=_RECOGNISED, max_bytes=2 * len(data) + 1, compat_names=False
    ).get("encoding")
    name = detected or "utf-8"
    try:
        # Windows-1252 stands in for every old code page, and lacks five of their bytes.
        return data.decode(name, "replace" if name == "cp1252" and not encoding else "strict")
    except LookupError:
        raise BoardError(f"There is no text encoding named {quoted(name)}.") from None
    except ValueError:
        raise BoardError(
            f"This is not a text file in the encoding {quoted(name)}. Save a sheet as CSV and "
            "boards as plain text, or name the file's encoding."
        ) from None


def plain(text: str) -> str:
    """Without what word processors and phones add: wide digits, odd spaces, curly quotes."""
    text = _INVISIBLE.sub("", text)
    if text.isascii():
        return text
    # Character by character, and one for one, so that the text cannot grow.
    forms = {ord(character): unicodedata.normalize("NFKC", character) for character in set(text)}
    single = {code: form for code, form in forms.items() if len(form) == 1}
    return text.translate(single).translate(_TYPESET)
