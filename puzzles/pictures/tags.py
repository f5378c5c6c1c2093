from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from puzzles.models import Daily
from puzzles.models.packs import Pack
from puzzles.models.races import Race
from puzzles.pictures import subjects
from puzzles.pictures.card import HEIGHT, WIDTH, Card

register = template.Library()


@register.simple_tag(takes_context=True)
def picture_tags(context: template.Context, subject: object) -> str:
    """Those of a daily, a pack or a race, and otherwise the site's."""
    if (request := context.get("request")) is None:
        return ""
    site, origin = context["this_site"], request.build_absolute_uri("/").removesuffix("/")
    match subject:
        case Daily():
            card = subjects.of_daily(subject, site, timezone.now())
            return _tags(card, origin, "daily_picture", subject.date)
        case Pack():
            return _tags(subjects.of_pack(subject, site), origin, "pack_picture", subject.slug)
        case Race(members_only=False):
            card = subjects.of_race(subject, site, timezone.now())
            return _tags(card, origin, "race_picture", subject.code)
        case _:
            return _tags(subjects.of_site(site), origin, "site_picture")


# Every page has them, and most have the same.
@lru_cache(maxsize=128)
def _tags(card: Card, origin: str, route: str, *arguments: object) -> str:
    address = origin + reverse(route, args=arguments, query={"v": card.version})
    context = {"address": address, "alt": card.alt, "width": WIDTH, "height": HEIGHT}
    return render_to_string("partials/picture_tags.html", context)
