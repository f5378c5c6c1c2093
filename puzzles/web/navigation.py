"""The tabs of the site's navigation bar, and which of them an address belongs to."""

from django.utils.translation import gettext_lazy as _

# Each tab is named after the route of its own page.
NAVIGATION = (
    ("today", _("Today")),
    ("train", _("Train")),
    ("compete", _("Compete")),
    ("more", _("More")),
)
_FIRST_SEGMENTS = {
    "today": ("", "daily"),
    "train": ("train", "rush", "packs", "practice", "learn"),
    "compete": (
        "class",
        "compete",
        "division",
        "leagues",
        "races",
        "r",
        "leaderboards",
        "players",
        "solves",
    ),
    "language": ("language",),
}
_TABS = {segment: tab for tab, segments in _FIRST_SEGMENTS.items() for segment in segments}


def tab_of(path: str) -> str:
    """An attempt's address does not tell, so its view puts `nav_tab` in the context instead."""
    return _TABS.get(path.removeprefix("/").partition("/")[0], "more")
