"""Everything that the site holds about one player, as one JSON file."""

from collections.abc import Iterator
from datetime import datetime
from json import JSONEncoder
from typing import Any

from puzzles.core import player_hooks
from puzzles.players.models import Player


def collect(player: Player, now: datetime) -> dict[str, Any]:
    """A long list is an iterator, which reads its rows only as they are wanted."""
    data: dict[str, Any] = {"exported_at": now}
    for feature in player_hooks.registered():
        if feature.download:
            data |= feature.download(player)
    return data


def as_json(data: dict[str, Any], encoder: JSONEncoder) -> Iterator[str]:
    """In pieces, with each item of a list on a line of its own."""
    for number, (key, value) in enumerate(data.items()):
        yield f"{',' if number else '{'}\n  {encoder.encode(key)}: "
        if isinstance(value, Iterator | list):
            yield "["
            for place, item in enumerate(value):
                yield f"{',' if place else ''}\n    {encoder.encode(item)}"
            yield "\n  ]"
        else:
            yield encoder.encode(value)
    yield "\n}\n"
