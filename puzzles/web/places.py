"""The site's five places, and which of them an address belongs to."""

# Each place is named after the route of its own page.
NAVIGATION = (
    ("today", "Today"),
    ("train", "Train"),
    ("races", "Race"),
    ("compete", "Compete"),
    ("more", "More"),
)
_FIRST_PARTS = {
    "today": ("", "daily"),
    "train": ("train", "rush", "packs", "practice", "learn"),
    "races": ("races", "r"),
    "compete": ("compete", "leaderboards", "leagues", "players", "solves"),
}
_PLACES = {part: place for place, parts in _FIRST_PARTS.items() for part in parts}


def place_of(path: str) -> str:
    """A view whose address does not tell, as an attempt's, puts `nav_place` in its context."""
    return _PLACES.get(path.removeprefix("/").partition("/")[0], "more")
