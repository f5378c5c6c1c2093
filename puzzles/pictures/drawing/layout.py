"""A card as a PNG: tokens on the left, and words on the right."""

from collections.abc import Callable
from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from puzzles.pictures.card import HEIGHT, TURNING, WIDTH, Card
from puzzles.pictures.drawing import lettering, tokens
from puzzles.pictures.drawing.lettering import BOLD, SANS, SERIF, Block
from puzzles.pictures.drawing.tokens import GOLD, INK, MIST, PAPER

MARGIN = 70
ART_SIDE = 450
ART_MIDDLE = (MARGIN + ART_SIDE // 2, HEIGHT // 2)
TEXT_LEFT = MARGIN + ART_SIDE + 60
TEXT_WIDTH = WIDTH - MARGIN - TEXT_LEFT
TITLE_SIZES = ((104, 1), (88, 1), (76, 2), (60, 2), (48, 3))
STRIP_ROW = 20


def draw(card: Card) -> bytes:
    picture = _felt()
    if card.board:
        _board(picture, card.board)
    if card.medal:
        _medal(picture, card)
    _words(picture, card)
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _felt() -> Image.Image:
    down = Image.linear_gradient("L")
    slope = Image.blend(down, down.transpose(Image.Transpose.TRANSPOSE), 0.6)
    return ImageOps.colorize(slope.resize((WIDTH, HEIGHT)), "#143c32", "#256b59")


def _put(picture: Image.Image, shape: Image.Image, x: float, y: float) -> None:
    """With its middle at the point."""
    picture.paste(shape, (round(x - shape.width / 2), round(y - shape.height / 2)), shape)


def _board(picture: Image.Image, rows: tuple[str, ...]) -> None:
    across, down, padding = len(rows[0]), len(rows), 16
    cell = (ART_SIDE - 2 * padding) // max(across, down)
    tray = tokens.rounded(across * cell + 2 * padding, down * cell + 2 * padding, 32, "#2f7a66")
    _put(picture, tray, *ART_MIDDLE)
    shapes = {symbol: tokens.token(symbol, round(cell * 0.8)) for symbol in set("".join(rows))}
    for row, symbols in enumerate(rows):
        for column, symbol in enumerate(symbols):
            x = ART_MIDDLE[0] + (column - (across - 1) / 2) * cell
            _put(picture, shapes[symbol], x, ART_MIDDLE[1] + (row - (down - 1) / 2) * cell)


def _medal(picture: Image.Image, card: Card) -> None:
    diameter = 220 if card.board else 360
    if not card.board:
        halo = tokens.rounded(ART_SIDE, ART_SIDE, ART_SIDE // 2, "#ffffff14")
        _put(picture, halo, *ART_MIDDLE)
    _put(picture, tokens.token(card.medal, diameter), *ART_MIDDLE)
    if text := card.medal_text:
        font = lettering.font(SERIF, round(diameter * min(0.66, 0.75 / len(text) ** 0.6)))
        left, top, right, bottom = font.getbbox(text)
        corner = (ART_MIDDLE[0] - (left + right) / 2, ART_MIDDLE[1] - (top + bottom) / 2)
        ImageDraw.Draw(picture).text(corner, text, INK, font)


def _words(picture: Image.Image, card: Card) -> None:
    """Stacked on a clear sheet, which is then centred beside the tokens."""
    sheet = Image.new("RGBA", (WIDTH, 2 * HEIGHT))
    parts: tuple[Callable[[Image.Image, Card, int], int], ...]
    parts = (_site, _eyebrow, _title, _detail, _strip, _badge)
    top = MARGIN
    for part in parts:
        top = part(sheet, card, top)
    if box := sheet.getbbox():
        _put(picture, sheet.crop((0, box[1], WIDTH, box[3])), WIDTH / 2, HEIGHT / 2)


# Each part is drawn from `top`, and says where the next begins.


def _site(sheet: Image.Image, card: Card, top: int) -> int:
    logo = tokens.token(TURNING, 46)
    sheet.alpha_composite(logo, (TEXT_LEFT - 9, top - 9))
    name = lettering.drawable(card.site, SERIF)
    block = lettering.fit(name, SERIF, TEXT_WIDTH - 62, ((38, 1), (32, 1), (26, 1)))
    for line in block.lines:
        ImageDraw.Draw(sheet).text((TEXT_LEFT + 62, top + 23), line, PAPER, block.font, "lm")
    return top + (92 if card.eyebrow else 62)


def _eyebrow(sheet: Image.Image, card: Card, top: int) -> int:
    block = lettering.fit(card.eyebrow.upper(), BOLD, TEXT_WIDTH, ((34, 1), (30, 1)))
    return _write(sheet, block, GOLD, top, leading=1.2)


def _title(sheet: Image.Image, card: Card, top: int) -> int:
    title = lettering.drawable(card.title, SERIF) or card.stand_in
    block = lettering.fit(title, SERIF, TEXT_WIDTH, TITLE_SIZES)
    return _write(sheet, block, PAPER, top, leading=1.12) + 12


def _detail(sheet: Image.Image, card: Card, top: int) -> int:
    detail = lettering.drawable(card.detail, SANS)
    choices = ((36, 1), (34, 2), (32, 3)) if card.badge else ((36, 3), (32, 5))
    return _write(sheet, lettering.fit(detail, SANS, TEXT_WIDTH, choices), MIST, top, leading=1.28)


def _strip(sheet: Image.Image, card: Card, top: int) -> int:
    if not card.strip:
        return top
    step = min(46, TEXT_WIDTH // min(len(card.strip), STRIP_ROW))
    shapes = {symbol: tokens.token(symbol, round(step * 0.8)) for symbol in set(card.strip)}
    for place, symbol in enumerate(card.strip):
        row, column = divmod(place, STRIP_ROW)
        corner = (TEXT_LEFT - step // 7 + column * step, top + 12 + row * step)
        sheet.alpha_composite(shapes[symbol], corner)
    return top + 12 + (row + 1) * step


def _badge(sheet: Image.Image, card: Card, top: int) -> int:
    if not card.badge:
        return top
    font, top = lettering.font(BOLD, 32), top + 28
    pill = tokens.rounded(round(font.getlength(card.badge)) + 56, 60, 30, PAPER)
    sheet.alpha_composite(pill, (TEXT_LEFT, top))
    ImageDraw.Draw(sheet).text((TEXT_LEFT + 28, top + 41), card.badge, tokens.FELT, font, "ls")
    return top + pill.height


def _write(sheet: Image.Image, block: Block, colour: str, top: int, *, leading: float) -> int:
    for line in block.lines:
        baseline = top + round(block.font.size * 0.88)
        ImageDraw.Draw(sheet).text((TEXT_LEFT, baseline), line, colour, block.font, "ls")
        top += round(block.font.size * leading)
    return top
