"""Firsts and records. Each follows from stored play up to its attempt, so none is stored."""

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles.models import Attempt
from puzzles.play import pars
from puzzles.standings.streaks import StreakSoFar

ROUND_STREAKS = (7, 14, 30, 50, 100, 200, 365, 500, 730, 1000)
ROUND_PARS = (10, 25, 50, 100, 250, 500, 1000)
# Beating a best streak shorter than this is not announced.
LEAST_RECORD = 2
# Every beginner has this technique already, so it is never announced as new.
_FIRST_TECHNIQUE = next(iter(pars.THEMES))


def reached_by(attempt: Attempt, streak: StreakSoFar) -> list[str]:
    """In whole sentences. `streak` is the player's as this attempt left it."""
    if not attempt.is_solved or attempt.assisted or attempt.struck_at:
        return []
    return [*_of_par(attempt), *_of_streak(streak)]


def _of_streak(streak: StreakSoFar) -> list[str]:
    days = streak.length
    if streak.earlier_best >= LEAST_RECORD and days == streak.earlier_best + 1:
        text = ngettext(
            "A new best streak: %(count)s day.", "A new best streak: %(count)s days.", days
        )
    elif days in ROUND_STREAKS and days > streak.earlier_best:
        text = ngettext(
            "Your first %(count)s-day streak.", "Your first %(count)s-day streak.", days
        )
    else:
        return []
    return [text % {"count": days}]


def _of_par(attempt: Attempt) -> list[str]:
    if attempt.over_par:
        return []
    themes = pars.themes_found_in(attempt)
    if not themes:
        return []
    reached = []
    if pars.is_first(attempt):
        # Translators: A par is a solve in the fewest moves possible.
        reached.append(_("Your first par."))
    elif attempt.on_time:
        number = pars.dailies_before(attempt) + 1
        if number == 1:
            reached.append(_("Your first par on a daily puzzle."))
        elif number in ROUND_PARS:
            # Translators: %(nth)s is an ordinal, such as 10th.
            reached.append(_("Your %(nth)s par on a daily puzzle.") % {"nth": ordinal(number)})
    for theme in pars.THEMES:
        if theme in themes:
            reached += _of_technique(theme, attempt)
    return reached


def _of_technique(theme: str, attempt: Attempt) -> list[str]:
    number, names = pars.count_before(theme, attempt) + 1, {"technique": pars.THEMES[theme].label}
    if number == pars.TO_MASTER:
        return [_("You have mastered a technique: %(technique)s.") % names]
    if number == 1 and theme != _FIRST_TECHNIQUE:
        return [_("A new technique: %(technique)s.") % names]
    return []
