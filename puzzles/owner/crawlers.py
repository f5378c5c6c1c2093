"""What search engines are shown, and what they are asked to leave alone."""

from django.contrib.sitemaps import Sitemap
from django.urls import reverse
from django.utils import timezone

from puzzles.core import days
from puzzles.learn.course import LESSONS
from puzzles.models import Daily
from puzzles.models.site import SitePage
from puzzles.packs import opening

PUBLIC_ROUTES = (
    *("today", "archive", "practice", "train", "rush", "races", "leaderboards", "leagues"),
    *("compete", "packs", "lab", "learn", "census", "rules", "api_docs", *SitePage.Slug.values),
)
# As robots.txt reads them: each is the start of an address, and * is any text.
PRIVATE_PATHS = (
    "/accounts/",
    "/admin/",
    "/api/v1/",
    "/attempts/",
    "/division/",
    "/healthz",
    "/invitation/",
    "/lab/send/",
    "/lab/sent/",
    "/leaderboards/*/report/",
    "/leagues/*/",
    "/me/",
    "/metrics",
    "/more/",
    "/offline/",
    "/packs/*/key/",
    "/players/",
    # A race's own page is left open, or its link would not unfurl. It says noindex.
    "/r/*/",
    "/races/*/",
    "/reminder/",
    "/rush/*/",
    "/solves/",
    "/train/board/",
)


class PublicPages(Sitemap[str]):
    def items(self) -> list[str]:
        dailies = Daily.objects.published().filter(date__lte=days.date_at(timezone.now()))
        return [
            *map(reverse, PUBLIC_ROUTES),
            *(lesson.url for lesson in LESSONS.values()),
            *(pack.get_absolute_url() for pack in opening.open_packs()),
            *(daily.get_absolute_url() for daily in dailies.order_by("-date").only("date")),
        ]

    def location(self, item: str) -> str:
        return item
