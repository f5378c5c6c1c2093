"""A card as a PNG file."""

from functools import lru_cache

from puzzles.pictures.card import Card

PICTURES_KEPT = 64


@lru_cache(maxsize=PICTURES_KEPT)
def png_of(card: Card) -> bytes:
    # Most processes never draw, and so need not load Pillow.
    from puzzles.pictures.drawing import layout  # noqa: PLC0415

    return layout.draw(card)
