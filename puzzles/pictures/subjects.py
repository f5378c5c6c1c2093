"""The card for each thing that is shared.

No card has a player's words: a nickname, or the name of an account, league or race. The only
free text is the owner's and the curators', and the only real board is a closed daily's.

Cards are in English for everyone: the fonts lack several of the site's scripts, and one address
must give one picture.
"""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import ParamSpec

from django.conf import settings
from django.utils import translation

from puzzles.core import days
from puzzles.models import Attempt, Daily, Puzzle
from puzzles.models.packs import Pack
from puzzles.models.races import Race
from puzzles.models.runs import Run
from puzzles.models.site import SiteDetails
from puzzles.pictures.card import COVERED, GOLD, STAR, Card
from puzzles.play.referee import referee
from puzzles.standings import streaks

LONGEST_STRIP = 40

_ONE_PRESS = ("wwwww", "wwbww", "wbpbw", "wwbww", "wwwww")
_LANES = ("ggwg/", "wgg/?", "gw/??", "wg/??", "g/???")
_FINISHED_LANES = ("ggggw", "gwggw", "wgwg?", "gww??", "wg???")
_STARS = ("****", "**w*", "*w/?", "????")

_Subject = ParamSpec("_Subject")


def _in_english(card_of: Callable[_Subject, Card]) -> Callable[_Subject, Card]:
    # As a decorator, `override` would share the language to restore between threads.
    @wraps(card_of)
    def english_card_of(*args: _Subject.args, **kwargs: _Subject.kwargs) -> Card:
        with translation.override(settings.LANGUAGE_CODE):
            return card_of(*args, **kwargs)

    return english_card_of


@_in_english
def of_site(site: SiteDetails) -> Card:
    return Card(
        site="",
        title=site.name,
        stand_in="A daily puzzle",
        detail=site.tagline_in_use,
        board=_ONE_PRESS,
    )


@_in_english
def of_daily(daily: Daily, site: SiteDetails, now: datetime) -> Card:
    puzzle, is_open = daily.puzzle, not days.has_closed(daily.date, now)
    return Card(
        site=site.name,
        eyebrow=days.long_date(daily.date),
        title=str(daily),
        detail=f"Par is {puzzle.par}. Can you make every token white in the fewest moves?",
        board=_covered(puzzle.width, puzzle.height) if is_open else tuple(puzzle.rows.split("/")),
        medal="w" if is_open else "",
        medal_text="?" if is_open else "",
        badge=_size_and_difficulty(puzzle),
    )


@_in_english
def of_race(race: Race, site: SiteDetails, now: datetime) -> Card:
    boards = _boards(race.board_count)
    if race.state_at(now) == Run.State.ENDED:
        return Card(
            site=site.name,
            eyebrow="Race" if race.is_live else "Challenge",
            title="Final results",
            board=_FINISHED_LANES,
            badge=boards,
        )
    if race.is_live:
        return Card(
            site=site.name,
            eyebrow="Live race",
            title="Join the race",
            detail="The same boards for everyone. All you need is a nickname.",
            board=_LANES,
            badge=f"{boards} · {race.time_limit}",
        )
    mark = race.score_to_beat
    title = "Take the challenge"
    if mark is not None:
        title = f"Match my {mark}" if race.is_unbeatable else f"Beat my {mark}"
    return Card(
        site=site.name,
        eyebrow="Challenge",
        title=title,
        detail="Make every token white in the fewest moves, in your own time.",
        board=_covered(5, 5),
        medal=GOLD,
        medal_text="?" if mark is None else str(mark),
        badge=boards,
    )


@_in_english
def of_pack(pack: Pack, site: SiteDetails) -> Card:
    return Card(
        site=site.name,
        eyebrow="A pack of boards",
        title=pack.title,
        stand_in="Play for stars",
        detail=pack.description,
        board=_STARS,
        badge=_boards(pack.boards.listed().count()),
    )


@_in_english
def of_result(attempt: Attempt, site: SiteDetails, now: datetime) -> Card:
    """Counts of moves, which say nothing of the board or of where it was pressed."""
    score, par, over = attempt.score, attempt.puzzle.proven_par, attempt.over_par
    if not attempt.is_solved:
        title, medal, medal_text = "Not this time", "b", ""
    elif over or attempt.assisted:
        title, medal, medal_text = f"Solved in {score}", "w", f"+{over}" if over else ""
    else:
        title, medal, medal_text = "Solved at par", STAR, ""
    facts = [_size_and_difficulty(attempt.puzzle), f"Par {par}"]
    if attempt.assisted:
        facts.append("With help")
    is_drawn = attempt.is_solved and score <= LONGEST_STRIP
    return Card(
        site=site.name,
        eyebrow=_what_was_played(attempt),
        title=title,
        detail=" · ".join(facts),
        medal=medal,
        medal_text=medal_text,
        strip=GOLD * par + "w" * over if is_drawn else "",
        badge=_streak(attempt, now),
    )


def _what_was_played(attempt: Attempt) -> str:
    if attempt.policy.in_run:
        return referee().page_of(attempt).title
    if attempt.daily is None:
        return str(attempt.policy.heading)
    if not attempt.policy.ranks:
        return f"{attempt.daily} · Replay"
    return str(attempt.daily) if attempt.on_time else f"{attempt.daily} · Archive"


def _streak(attempt: Attempt, now: datetime) -> str:
    """As it stood on the attempt's own day, which is what the shared text says."""
    if not attempt.on_time:
        return ""
    length = streaks.history_of(attempt.player, now).reached_by(attempt).length
    return f"{length}-day streak" if length else ""


def _size_and_difficulty(puzzle: Puzzle) -> str:
    size = f"{puzzle.width}×{puzzle.height}"
    return f"{size} · {puzzle.get_difficulty_display()}" if puzzle.difficulty else size


def _boards(count: int) -> str:
    return "1 board" if count == 1 else f"{count} boards"


def _covered(width: int, height: int) -> tuple[str, ...]:
    return (COVERED * width,) * height
