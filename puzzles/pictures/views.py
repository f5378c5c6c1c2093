"""Each picture is of a stored row, so nothing in a request says what to draw."""

from datetime import date
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.http import content_disposition_header, quote_etag
from django.utils.text import slugify
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from puzzles.core import site
from puzzles.core.errors import Withheld
from puzzles.daily import schedule
from puzzles.packs import playing
from puzzles.pictures import subjects
from puzzles.pictures.card import Card
from puzzles.pictures.png import png_of
from puzzles.play import attempts
from puzzles.races.api.access import race_for
from puzzles.web.identity import current_player
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import runs_in

# Not for ever, since a pack can be withdrawn.
KEPT_SECONDS = 24 * 60 * 60


@runs_in(pools.PICTURES)
@require_safe
def site_picture(request: HttpRequest) -> HttpResponse:
    return _picture(request, subjects.of_site(site.details()), is_public=True)


@runs_in(pools.PICTURES)
@require_safe
def daily_picture(request: HttpRequest, day: date) -> HttpResponse:
    now = timezone.now()
    card = subjects.of_daily(schedule.published_daily(day, now), site.details(), now)
    return _picture(request, card, is_public=True)


@runs_in(pools.PICTURES)
@require_safe
def pack_picture(request: HttpRequest, slug: str) -> HttpResponse:
    card = subjects.of_pack(playing.published_pack(slug), site.details())
    return _picture(request, card, is_public=True)


@runs_in(pools.PICTURES)
@require_safe
def race_picture(request: HttpRequest, code: str) -> HttpResponse:
    """Not public, or a shared cache would confirm a code to someone who is past the limit."""
    card = subjects.of_race(race_for(request, code), site.details(), timezone.now())
    return _picture(request, card, is_public=False)


@runs_in(pools.PICTURES)
@require_safe
def attempt_picture(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    attempt = attempts.own_attempt(current_player(request), attempt_id)
    if not attempt.has_ended:
        raise Withheld("withheld", gettext("The picture is drawn once this game ends."))
    card = subjects.of_result(attempt, site.details(), timezone.now())
    response = _picture(request, card, is_public=False)
    name = f"{slugify(card.eyebrow)}.png"
    response["Content-Disposition"] = content_disposition_header(False, name) or ""
    return response


def _picture(request: HttpRequest, card: Card, *, is_public: bool) -> HttpResponse:
    etag = quote_etag(card.version)
    response = get_conditional_response(request, etag) or HttpResponse(
        png_of(card), content_type="image/png"
    )
    response["ETag"] = etag
    if is_public:
        patch_cache_control(response, public=True)
    else:
        patch_cache_control(response, private=True)
        response["X-Robots-Tag"] = "noindex"
    # An address that names its version may be kept. Any other is asked about each time.
    if request.GET.get("v") == card.version and response.status_code < 400:
        patch_cache_control(response, max_age=KEPT_SECONDS)
    else:
        patch_cache_control(response, no_cache=True)
    return response
