"""From a file's bytes to plain characters."""

import codecs
import re
import unicodedata

from solver.errors import BoardError

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_BINARY_STARTS = (b"PK\x03\x04", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"\xd0\xcf\x11")
_NOT_TEXT = "This is not a text file. Save it as plain text, CSV or JSON."
# Zero-width and direction marks, emoji style selectors, and the end-of-file mark of DOS.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff\x1a]")
_TYPESET = str.maketrans("“”„‘’–—−", '"""\'\'---')


def decode(data: bytes) -> str:
    """Text in UTF-8, UTF-16 or UTF-32, with or without a mark, or else in Windows-1252."""
    if data.startswith(_BINARY_STARTS):
        raise BoardError(_NOT_TEXT)
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), _unmarked(data))
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise BoardError(f"{_NOT_TEXT} (Byte {error.start} is not {error.encoding}.)") from None
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise BoardError(_NOT_TEXT)
    return text


def _unmarked(data: bytes) -> str:
    """The wide encodings pad ASCII characters, line ends at least, with zero bytes."""
    sample = data[:4096]
    if b"\0" not in sample:
        return "utf-8"
    if not any(sample[3::4]) and sample[2::4].count(0) > len(sample) // 8:
        return "utf-32-le"
    if not any(sample[0::4]) and sample[1::4].count(0) > len(sample) // 8:
        return "utf-32-be"
    return "utf-16-le" if sample[1::2].count(0) >= sample[0::2].count(0) else "utf-16-be"


def plain(text: str) -> str:
    """Without what word processors and phones add: wide digits, odd spaces, curly quotes."""
    text = _INVISIBLE.sub("", text)
    if text.isascii():
        return text
    # Character by character, and one for one, so that the text cannot grow.
    forms = {ord(character): unicodedata.normalize("NFKC", character) for character in set(text)}
    single = {code: form for code, form in forms.items() if len(form) == 1}
    return text.translate(single).translate(_TYPESET)
