"""The card for each thing that is shared.

No card has a player's words: a nickname, or the name of an account, league or race. The only
free text is the owner's and the curators', and the only real board is a closed daily's.
"""

from datetime import datetime

from django.utils.translation import gettext, ngettext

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


def of_site(site: SiteDetails) -> Card:
    return Card(
        site="", title=site.name, stand_in="A daily puzzle", detail=site.tagline, board=_ONE_PRESS
    )


def of_daily(daily: Daily, site: SiteDetails, now: datetime) -> Card:
    puzzle, is_open = daily.puzzle, not days.has_closed(daily.date, now)
    return Card(
        site=site.name,
        eyebrow=days.long_date(daily.date),
        title=str(daily),
        detail=gettext("Par is %(par)d. Can you make every token white in the fewest moves?")
        % {"par": puzzle.par},
        board=_covered(puzzle.width, puzzle.height) if is_open else tuple(puzzle.rows.split("/")),
        medal="w" if is_open else "",
        medal_text="?" if is_open else "",
        badge=_size_and_difficulty(puzzle),
    )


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
        detail=gettext("Make every token white in the fewest moves, in your own time."),
        board=_covered(5, 5),
        medal=GOLD,
        medal_text="?" if mark is None else str(mark),
        badge=boards,
    )


def of_pack(pack: Pack, site: SiteDetails) -> Card:
    return Card(
        site=site.name,
        eyebrow=gettext("A pack of boards"),
        title=pack.title,
        stand_in="Play for stars",
        detail=pack.description,
        board=_STARS,
        badge=_boards(pack.boards.listed().count()),
    )


def of_result(attempt: Attempt, site: SiteDetails, now: datetime) -> Card:
    """Counts of moves, which say nothing of the board or of where it was pressed."""
    score, par, over = attempt.score, attempt.puzzle.proven_par, attempt.over_par
    if not attempt.is_solved:
        title, medal, medal_text = "Not this time", "b", ""
    elif over or attempt.assisted:
        title, medal, medal_text = f"Solved in {score}", "w", f"+{over}" if over else ""
    else:
        title, medal, medal_text = gettext("Solved at par"), STAR, ""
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
        return attempt.policy.heading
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
    return ngettext("%d board", "%d boards", count) % count


def _covered(width: int, height: int) -> tuple[str, ...]:
    return (COVERED * width,) * height
