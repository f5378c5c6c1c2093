"""What a pupil may be called in a class."""

from collections.abc import Iterable
from itertools import chain, count

from django.utils.translation import gettext

from puzzles.core.errors import Invalid
from puzzles.core.labels import clean_label
from puzzles.models.pupils import MAX_NAME_LENGTH
from puzzles.players.names import name_key


def clean(name: str) -> str:
    try:
        name = clean_label(name, MAX_NAME_LENGTH)
    except Invalid as error:
        shown = "".join(filter(str.isprintable, name[:MAX_NAME_LENGTH]))
        # Translators: reason is a sentence that says why the name was refused.
        detail = gettext("“%(name)s”: %(reason)s") % {"name": shown, "reason": error.detail}
        raise Invalid(error.code, detail) from None
    # Folding can turn one character into eighteen.
    if len(name_key(name)) > 3 * MAX_NAME_LENGTH:
        raise Invalid("bad_name", gettext("“%(name)s” is too long.") % {"name": name})
    return name


def told_apart(names: Iterable[str]) -> list[str]:
    """A second Sam becomes "Sam 2"."""
    names = list(names)
    given = {name_key(name) for name in names}
    taken: set[str] = set()
    distinct = []
    for name in names:
        numbered = (f"{name[: MAX_NAME_LENGTH - 4]} {number}" for number in count(2))
        options = chain([name], (one for one in numbered if name_key(one) not in given))
        distinct.append(next(one for one in options if name_key(one) not in taken))
        taken.add(name_key(distinct[-1]))
    return distinct
