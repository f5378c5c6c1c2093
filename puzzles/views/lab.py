import re
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from puzzles.domain import boards, disclosure, examples, reading
from puzzles.domain.errors import Invalid, RuleError
from puzzles.players.identity import current_player
from solver import Board
from solver.geometry import MAX_SIDE

# In a link, dots join the cells of a shape and hyphens join the shapes.
_SHAPE = re.compile(r"([0-9]{1,4}(\.[0-9]{1,4})*)?")


@require_safe
@never_cache
@ensure_csrf_cookie
def lab_page(request: HttpRequest) -> HttpResponse:
    board = examples.SAMPLE
    context: dict[str, Any] = {"examples": list(examples.IN_THE_LAB), "max_side": MAX_SIDE}
    if request.GET.get("board"):
        try:
            board = _linked_board(request.GET)
        except Invalid as refusal:
            context |= {"unread": request.GET["board"], "problem": refusal.detail}
        else:
            context["shared"] = _preview(request, board)
    context["setup"] = {
        "board": board.as_json(),
        "examples": [example.as_json() for example in examples.IN_THE_LAB.values()],
        "max_side": MAX_SIDE,
    }
    return render(request, "lab/lab.html", context)


def _linked_board(query: QueryDict) -> Board:
    shapes = None
    if spelled := query.get("shapes"):
        parts = spelled.split("-")
        if not all(_SHAPE.fullmatch(part) for part in parts):
            raise Invalid("bad_board", "Its flip shapes are garbled.")
        shapes = [[int(cell) for cell in part.split(".") if cell] for part in parts]
    return reading.read_board(
        query.get("board", ""),
        black=query.get("black") or None,
        wrap=query.get("wrap", "").lower() in ("1", "true", "on"),
        shapes=shapes,
    )


def _preview(request: HttpRequest, board: Board) -> dict[str, str]:
    """What a shared link unfurls as. Only a playable board is solved, which is always quick."""
    title = f"{board.width}×{board.height} board{' with wrapped edges' if board.wrap else ''}"
    description = "Can every token be turned white? Find out in the lab, and see why."
    with suppress(RuleError):
        disclosure.decline_open_daily(current_player(request), board, timezone.now())
        par = boards.require_playable(board).length
        title = f"{title}, par {par}"
        description = f"Can you turn every token white in {par}? Play it, or watch it solved."
    return {"title": title, "description": description}
