"""The small pictures that boards are made from. Each is the same on its left and right."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SIDE = 7


@dataclass(frozen=True)
class Drawing:
    name: "StrOrPromise"
    # `#` is black.
    rows: tuple[str, ...]


def _sheet(art: str, **names: "StrOrPromise") -> dict[str, Drawing]:
    drawings = zip(*(line.split() for line in art.strip().splitlines()), strict=True)
    return {key: Drawing(names[key], rows) for key, rows in zip(names, drawings, strict=True)}


DRAWINGS = {
    **_sheet(
        """
        .##.##.   ..###..   .#####.   #..#..#   ...#...   ...#...   ..###..
        #######   .#####.   #######   #..#..#   ..###..   ..###..   .#####.
        #######   ##.#.##   #..#..#   ##.#.##   .#####.   .#####.   #######
        #######   #######   #######   #######   #######   ..###..   #######
        .#####.   #######   .##.##.   #######   .#####.   #######   ...#...
        ..###..   #######   .#####.   .......   .##.##.   ...#...   ...#...
        ...#...   #.#.#.#   .#.#.#.   #######   .##.##.   ..###..   ..###..
        """,
        heart=pgettext_lazy("a picture on a board", "Heart"),
        ghost=pgettext_lazy("a picture on a board", "Ghost"),
        skull=pgettext_lazy("a picture on a board", "Skull"),
        crown=pgettext_lazy("a picture on a board", "Crown"),
        house=pgettext_lazy("a picture on a board", "House"),
        tree=pgettext_lazy("a picture on a board", "Tree"),
        mushroom=pgettext_lazy("a picture on a board", "Mushroom"),
    ),
    **_sheet(
        """
        #.....#   .##.##.   ##...##   ##...##   ##...##   ..###..   ..###..
        ##...##   .##.##.   #######   ###.###   #.....#   .#####.   .#####.
        #######   .##.##.   .#.#.#.   #######   #.###.#   .#.#.#.   #######
        #.###.#   .#####.   #######   ..###..   .#####.   .#####.   #######
        #######   ##.#.##   ###.###   #######   #######   #######   .#.#.#.
        ###.###   #######   .#####.   ###.###   .#####.   #.#.#.#   .#.#.#.
        .#####.   .#####.   ..###..   ##...##   #.....#   #.#.#.#   #..#..#
        """,
        cat=pgettext_lazy("a picture on a board", "Cat"),
        rabbit=pgettext_lazy("a picture on a board", "Rabbit"),
        bear=pgettext_lazy("a picture on a board", "Bear"),
        butterfly=pgettext_lazy("a picture on a board", "Butterfly"),
        crab=pgettext_lazy("a picture on a board", "Crab"),
        octopus=pgettext_lazy("a picture on a board", "Octopus"),
        jellyfish=pgettext_lazy("a picture on a board", "Jellyfish"),
    ),
    **_sheet(
        """
        .##.##.   #.....#   ...#...   #######   #######   ...#...   #.#.#.#
        ...#...   #.#.#.#   ..###..   #.###.#   .#####.   ...#...   #.#.#.#
        #######   #######   .#####.   #######   ..###..   .#####.   #######
        ###.###   #######   .#####.   ..###..   ...#...   #######   #######
        ###.###   ##.#.##   .#####.   ...#...   ..###..   ...#...   #######
        ###.###   #..#..#   #######   ...#...   .#####.   ...#...   ###.###
        ###.###   .......   ...#...   .#####.   #######   ..###..   ###.###
        """,
        gift=pgettext_lazy("a picture on a board", "Gift"),
        bat=pgettext_lazy("a picture on a board", "Bat"),
        bell=pgettext_lazy("a picture on a board", "Bell"),
        trophy=pgettext_lazy("a picture on a board", "Trophy"),
        hourglass=pgettext_lazy("a picture on a board", "Hourglass"),
        aeroplane=pgettext_lazy("a picture on a board", "Aeroplane"),
        castle=pgettext_lazy("a picture on a board", "Castle"),
    ),
    **_sheet(
        """
        ...#...   #######   ..###..   .#...#.   .#.#.#.   ...#...   ##...##
        #..#..#   #..#..#   .#...#.   ..#.#..   .#####.   .#####.   ###.###
        #######   #..#..#   .#...#.   .#####.   .#####.   #######   .#####.
        ..###..   #######   #######   ##.#.##   ..###..   #######   ..###..
        ..###..   #..#..#   ###.###   #######   #..#..#   #######   .#####.
        .##.##.   #..#..#   ###.###   #######   ##.#.##   #######   ###.###
        ##...##   #######   #######   #.#.#.#   .#####.   .##.##.   ##...##
        """,
        person=pgettext_lazy("a picture on a board", "Person"),
        window=pgettext_lazy("a picture on a board", "Window"),
        padlock=pgettext_lazy("a picture on a board", "Padlock"),
        alien=pgettext_lazy("a picture on a board", "Alien"),
        tulip=pgettext_lazy("a picture on a board", "Tulip"),
        apple=pgettext_lazy("a picture on a board", "Apple"),
        cross=pgettext_lazy("a picture on a board", "Cross"),
    ),
    **_sheet(
        """
        .##.##.   ...#...   .#####.   ..###..   #######   ..###..   .#####.
        #######   ..###..   #######   .#####.   #######   .#####.   .#...#.
        #######   .#####.   ##.#.##   #######   .#####.   ##...##   #######
        ..###..   #######   #######   #######   ..###..   ##...##   #.###.#
        ..###..   ..###..   #.###.#   .#####.   ...#...   ##...##   #######
        ..###..   ..###..   ##...##   ..#.#..   ...#...   .......   ##...##
        ..###..   ..###..   .#####.   ..###..   .#####.   ##...##   ##...##
        """,
        shirt=pgettext_lazy("a picture on a board", "T-shirt"),
        arrow=pgettext_lazy("a picture on a board", "Arrow"),
        smile=pgettext_lazy("a picture on a board", "Smile"),
        balloon=pgettext_lazy("a picture on a board", "Balloon"),
        goblet=pgettext_lazy("a picture on a board", "Goblet"),
        magnet=pgettext_lazy("a picture on a board", "Magnet"),
        car=pgettext_lazy("a picture on a board", "Car"),
    ),
    **_sheet(
        """
        ..###..   ..###..   ..###..   .#...#.   ...#...   ...#...   ...#...
        .#...#.   ..###..   .#####.   .#...#.   ##.#.##   ...#...   ..###..
        #.....#   #######   ##...##   #######   .#####.   #######   ..###..
        #.....#   #######   ##...##   #######   .#####.   .#####.   .#####.
        ##...##   #######   ##...##   ##...##   .#####.   ..###..   .##.##.
        ###.###   ..###..   .#####.   ##...##   ##.#.##   .##.##.   ###.###
        .##.##.   ..###..   ..###..   ##...##   #.....#   ##...##   ###.###
        """,
        headphones=pgettext_lazy("a picture on a board", "Headphones"),
        plus=pgettext_lazy("a picture on a board", "Plus sign"),
        ring=pgettext_lazy("a picture on a board", "Ring"),
        bridge=pgettext_lazy("a picture on a board", "Bridge"),
        turtle=pgettext_lazy("a picture on a board", "Turtle"),
        star=pgettext_lazy("a picture on a board", "Star"),
        tent=pgettext_lazy("a picture on a board", "Tent"),
    ),
}
