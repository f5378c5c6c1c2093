from dataclasses import dataclass

from django import template
from django.utils.html import format_html
from django.utils.translation import ngettext

from puzzles.models import Attempt
from puzzles.models.packs import PackAttempt
from puzzles.packs import opening, progress
from puzzles.packs.progress import BoardProgress, PackProgress
from puzzles.packs.stars import MOST_STARS, stars_for

register = template.Library()


@dataclass(frozen=True)
class PackResult:
    """An ended attempt's stars and, while its player can open its pack, what comes next."""

    stars: int
    progress: PackProgress | None = None
    board: BoardProgress | None = None
    following: BoardProgress | None = None


@register.simple_tag
def pack_result(attempt: Attempt) -> PackResult:
    stars = stars_for(attempt.over_par) if attempt.is_solved else 0
    play, is_test = PackAttempt.open_to_player(attempt), attempt.policy.is_trial
    if play is None or not (is_test or opening.has_come(play.pack.opens_on)):
        return PackResult(stars)
    in_pack = progress.in_pack(attempt.player, play.pack, is_test=is_test)
    board = next((one for one in in_pack.boards if one.puzzle.key == attempt.puzzle.key), None)
    number = board.number if board else 0
    if is_test:
        return PackResult(stars, in_pack, board, next(iter(in_pack.boards[number:]), None))
    return PackResult(stars, in_pack, board, in_pack.after(number))


@register.simple_tag
def star_row(count: int) -> str:
    """Won and unwon stars differ in shape as well as colour."""
    return format_html(
        '<span class="stars" role="img" aria-label="{}"><b>{}</b>{}</span>',
        ngettext("%(count)s star", "%(count)s stars", count) % {"count": count},
        "★" * count,
        "☆" * (MOST_STARS - count),
    )


@register.filter
def preview(boards: list[BoardProgress], count: int) -> list[BoardProgress]:
    """That many boards, spread from the first to the last."""
    if len(boards) <= count:
        return boards
    return [boards[step * (len(boards) - 1) // (count - 1)] for step in range(count)]
