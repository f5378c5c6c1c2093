"""Points and lists of names, in the language in use."""

from collections.abc import Iterable
from functools import reduce

from django.utils.formats import number_format
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import ngettext, pgettext


def figure(points: float) -> str:
    """With only the decimals that it needs."""
    return number_format(f"{points:g}", force_grouping=True)


def points_in_words(points: float) -> str:
    # A team's average may have decimals, and gettext's plurals are for whole numbers.
    if points % 1:
        return pgettext("a number with decimals", "%(points)s points") % {"points": figure(points)}
    return ngettext("%(count)s point", "%(count)s points", int(points)) % {"count": figure(points)}


def name_list(named: Iterable[object]) -> SafeString:
    """Such as "Ada, Ben and Cy", with each name kept in its own direction."""
    names: list[str] = [format_html("<bdi>{}</bdi>", name) for name in named]
    if len(names) < 2:
        return SafeString("".join(names))
    middle = escape(pgettext("the middle of a list of names", "%(names)s, %(name)s"))
    end = escape(pgettext("the end of a list of names", "%(names)s and %(name)s"))
    others = reduce(lambda so_far, name: middle % {"names": so_far, "name": name}, names[:-1])
    return SafeString(end % {"names": others, "name": names[-1]})
