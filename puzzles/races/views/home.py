"""The page at /races/: join by a code, host, and look back."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from puzzles.core.errors import Missing, Withheld
from puzzles.models.league import League
from puzzles.models.puzzle import DIFFICULTIES as PUZZLE_DIFFICULTIES
from puzzles.models.races import MAX_NAME_LENGTH, RaceBoard, Racer
from puzzles.packs import opening
from puzzles.players.models import Player
from puzzles.races import choosing, codes, hosting, joining, results
from puzzles.races.api.access import race_for
from puzzles.web.decorators import sign_in_first
from puzzles.web.identity import current_account, current_player
from puzzles.web.paging import page_of

RACES_A_PAGE = 10
DIFFICULTIES = [(choosing.RISING, gettext_lazy("From easy to hard")), *PUZZLE_DIFFICULTIES]


@require_safe
@never_cache
@ensure_csrf_cookie
def races_page(request: HttpRequest) -> HttpResponse:
    player, typed = current_player(request), request.GET.get("code", "")
    context: dict[str, Any] = {"code": typed, "has_account": bool(current_account(request))}
    if typed:
        # A whole link may be pasted in place of its code.
        code = codes.tidy(typed.partition("?")[0].rstrip("/ ").rpartition("/")[2])
        try:
            return redirect(race_for(request, code))
        except Withheld:
            return redirect("race", code)
        except Missing as error:
            context["code_problem"] = error.detail
    if league_id := request.GET.get("league"):
        if not context["has_account"]:
            return sign_in_first(request)
        context["league"] = _league_of(player, league_id)
    context |= _order(request) | _history(request, player)
    return render(request, "races/index.html", context)


def _league_of(player: Player | None, typed: str) -> League:
    try:
        league_id = UUID(typed)
    except ValueError:
        league_id = None
    return joining.own_league(player, league_id)


def _order(request: HttpRequest) -> dict[str, Any]:
    packs, slug = list(opening.open_packs()), request.GET.get("pack")
    pack = next((each for each in packs if each.slug == slug), None)
    return {
        "is_for_hosting": bool(request.GET.keys() & {"pack", "league", "kind"}),
        "is_challenge": request.GET.get("kind") == "challenge",
        "packs": packs,
        "pack": pack,
        "pack_is_missing": slug and pack is None,
        "difficulties": DIFFICULTIES,
        "max_boards": choosing.MAX_BOARDS,
        "max_minutes": hosting.MAX_SECONDS // 60,
        "max_name": MAX_NAME_LENGTH,
    }


def _history(request: HttpRequest, player: Player | None) -> dict[str, Any]:
    now, page = timezone.now(), page_of(request, results.races_of(player), RACES_A_PAGE)
    own = Racer.objects.present().filter(player=player, race__in=list(page)).defer("plays")
    seats = {seat.race_id: seat for seat in own}
    # Challenges from the lab have no name, so a picture of the board tells them apart.
    chosen = [race for race in page if not race.is_live and hosting.chose_boards(player, race)]
    firsts = RaceBoard.objects.filter(race__in=chosen, number=1).select_related("puzzle")
    pictured = {board.race_id: board.puzzle for board in firsts}
    rows = [(race, race.state_at(now), seats.get(race.pk), pictured.get(race.pk)) for race in page]
    return {"player": player, "page": page, "rows": rows}
