"""What a picture shows. It is drawn from this alone, so what is not here cannot leak."""

from dataclasses import dataclass
from hashlib import sha256

WIDTH, HEIGHT = 1200, 630
# Raise it when the drawing changes, so that chats and browsers fetch their pictures again.
DESIGN = 1

# Tokens, beside a board's own w, b and _.
COVERED, GOLD, STAR, TURNING, PRESSED = "?", "g", "*", "/", "p"


@dataclass(frozen=True, kw_only=True)
class Card:
    # Beside the logo.
    site: str
    eyebrow: str = ""
    title: str
    # In place of a title whose letters the fonts lack.
    stand_in: str = ""
    detail: str = ""
    # Rows of tokens. With none, the medal stands alone.
    board: tuple[str, ...] = ()
    # One large token over the board, and what is written on it.
    medal: str = ""
    medal_text: str = ""
    # A row of small tokens.
    strip: str = ""
    badge: str = ""

    @property
    def version(self) -> str:
        return sha256(f"{DESIGN} {self!r}".encode()).hexdigest()[:16]

    @property
    def alt(self) -> str:
        parts = (self.site, self.eyebrow, self.title, self.detail, self.badge)
        return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)
