"""Tokens and rounded shapes, in the colours of site.css and board.css."""

import math

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from puzzles.pictures import card

PAPER, INK, GOLD, FELT, MIST = "#fffdf8", "#1d2321", "#f0b63c", "#1f5c4d", "#cfe3da"
# Pillow leaves the edges of shapes jagged, so they are drawn this many times too large.
_FINE = 3

# From where the light falls to the far edge.
_WHITE = ("#ffffff", "#f4f0e3", "#d9d2bc")
_BLACK = ("#454c4a", "#232826", "#121615")
_GOLD = ("#fbd983", GOLD, "#cf9120")
_SHADES = {
    "w": _WHITE,
    "b": _BLACK,
    card.TURNING: _WHITE,
    card.PRESSED: _BLACK,
    card.GOLD: _GOLD,
    card.STAR: _GOLD,
}
_FLAT = {card.COVERED: "#ffffff1f", "_": "#00000055"}


def token(symbol: str, diameter: int) -> Image.Image:
    """With its shadow, in the middle of a clear square."""
    side = diameter * _FINE
    face = _face(symbol, side)
    outline = Image.new("L", face.size)
    ImageDraw.Draw(outline).ellipse((0, 0, side - 1, side - 1), fill=255)
    disc = Image.composite(face, Image.new("RGBA", face.size), outline).reduce(_FINE)
    margin = diameter // 5
    whole = Image.new("RGBA", (diameter + 2 * margin,) * 2)
    if symbol in _SHADES:
        whole.paste("#00000077", (margin, margin + diameter // 20), disc)
        whole = whole.filter(ImageFilter.GaussianBlur(diameter / 22))
    whole.alpha_composite(disc, (margin, margin))
    return whole


def rounded(width: int, height: int, radius: int, colour: str) -> Image.Image:
    shape = Image.new("RGBA", (width * _FINE, height * _FINE))
    box = (0, 0, shape.width - 1, shape.height - 1)
    ImageDraw.Draw(shape).rounded_rectangle(box, radius * _FINE, colour)
    return shape.reduce(_FINE)


def _face(symbol: str, side: int) -> Image.Image:
    if symbol in _FLAT:
        return Image.new("RGBA", (side, side), _FLAT[symbol])
    near, between, far = _SHADES[symbol]
    # Cut off-centre, so that the light falls from the upper left.
    light = Image.radial_gradient("L").resize((side, side), box=(58, 72, 256, 256))
    face = ImageOps.colorize(light, near, far, between, whitepoint=220).convert("RGBA")
    pen, middle = ImageDraw.Draw(face), (side / 2, side / 2)
    if symbol == "b":
        pen.circle(middle, side * 0.215, outline="#b4bab6", width=round(side * 0.028))
    elif symbol == card.PRESSED:
        pen.circle(middle, side * 0.25, GOLD)
    elif symbol == card.TURNING:
        pen.chord((side * 0.07, side * 0.07, side * 0.93, side * 0.93), 135, 315, INK)
    elif symbol == card.STAR:
        pen.polygon(_star(side), INK)
    return face


def _star(side: int) -> list[tuple[float, float]]:
    corners = ((step * math.pi / 5, side * (0.125 if step % 2 else 0.29)) for step in range(10))
    return [
        (side / 2 + reach * math.sin(angle), side / 2 - reach * math.cos(angle))
        for angle, reach in corners
    ]
