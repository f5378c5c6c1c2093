from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from puzzles.boards import examples, proving
from puzzles.core.errors import Invalid, RuleError
from puzzles.core.wording import worded
from puzzles.play import disclosure
from puzzles.web.api.board_input import board_in
from puzzles.web.identity import current_player
from solver import Board, BoardError
from solver.coach import TECHNIQUES
from solver.formats import links
from solver.geometry import MAX_SIDE
from solver.shapes import SHAPES, shape_name


@require_safe
@never_cache
@ensure_csrf_cookie
def lab_page(request: HttpRequest) -> HttpResponse:
    board = examples.SAMPLE
    context: dict[str, Any] = {
        "examples": list(examples.IN_THE_LAB),
        "max_side": MAX_SIDE,
        "techniques": list(TECHNIQUES),
    }
    if request.GET.get("board"):
        try:
            board = linked_board(request.GET)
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


def linked_board(query: QueryDict) -> Board:
    try:
        shapes = links.read_shapes(query.get("shapes", ""))
    except BoardError as error:
        raise Invalid("bad_board", worded(str(error))) from None
    return board_in(
        {
            "board": query.get("board", ""),
            "black": query.get("black") or None,
            "wrap": links.is_on(query.get("wrap", "")),
            "shapes": shapes,
            "shape": query.get("shape"),
        }
    )


def _preview(request: HttpRequest, board: Board) -> dict[str, str]:
    """What a shared link unfurls as. Only a playable board is solved, which is always quick."""
    size = {"width": board.width, "height": board.height}
    if board.wrap:
        title = gettext("%(width)s×%(height)s board with wrapped edges") % size
    else:
        title = gettext("%(width)s×%(height)s board") % size
    if (shape := shape_name(board.geometry)) and board.shapes:
        title = f"{title} ({worded(SHAPES[shape].caption)})"
    description = gettext("Can you make every token white? Find out in the lab, and see why.")
    with suppress(RuleError):
        disclosure.decline_board_in_play(current_player(request), board, timezone.now())
        par = len(proving.require_playable(board).cells or ())
        # Translators: board is a title such as “5×5 board”.
        title = gettext("%(board)s, par %(par)s") % {"board": title, "par": par}
        description = ngettext(
            "Can you make every token white in %(count)s move? Play it, or watch it solved.",
            "Can you make every token white in %(count)s moves? Play it, or watch it solved.",
            par,
        ) % {"count": par}
    return {"title": title, "description": description}
