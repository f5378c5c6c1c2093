from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.core.errors import Missing
from puzzles.packs import playing, progress
from puzzles.web.identity import current_player, player_or_new_guest
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import PRACTICE


@require_safe
@never_cache
def packs_page(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    packs = progress.in_published(player)
    context = {
        "player": player,
        "packs": packs,
        "latest": progress.latest(packs),
        "stars": sum(one.stars for one in packs),
    }
    return render(request, "packs/index.html", context)


@require_safe
@never_cache
def pack_page(request: HttpRequest, slug: str) -> HttpResponse:
    player, pack = current_player(request), playing.published_pack(slug)
    context = {"player": player, "pack": pack, "progress": progress.in_pack(player, pack)}
    return render(request, "packs/pack.html", context)


@limited(PRACTICE)
@require_http_methods(["GET", "HEAD", "POST"])
def play_board(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """The button may be on a page that is older than a curator's change."""
    if request.method != "POST":
        return redirect("pack", slug)
    try:
        pack = playing.published_pack(slug)
        puzzle = playing.puzzle_at(pack, number)
    except Missing as refusal:
        messages.info(request, refusal.detail)
        return redirect("packs")
    return redirect(playing.start(player_or_new_guest(request), pack, puzzle, timezone.now()))
