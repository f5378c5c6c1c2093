"""The solver's sentences, and figures, in the reader's language."""

from typing import Any

from django.utils import translation
from django.utils.formats import number_format
from django.utils.functional import lazy

from solver.wording import Grouped, Message, Sentences


def worded(said: Any) -> Any:
    """A sentence, or JSON that holds some. Whatever else it holds is left as it is."""
    match said:
        case Message():
            template = _template(said)
            return template % worded(said.values) if said.values else template
        case Sentences():
            return " ".join(worded(said.parts))
        case Grouped():
            return number_format(int(said), force_grouping=True)
        case dict():
            return {key: worded(value) for key, value in said.items()}
        case list() | tuple():
            return [worded(each) for each in said]
    return said


worded_lazy = lazy(worded, str)


def left_to_right(figures: str) -> str:
    """Among Arabic words, 5×7 would show as 7×5, and +2 as 2+."""
    return f"\u2066{figures}\u2069" if translation.get_language_bidi() else figures


def _template(message: Message) -> str:
    if message.plural:
        return translation.ngettext(message.template, message.plural, message.values["count"])
    if message.context:
        return translation.pgettext(message.context, message.template)
    return translation.gettext(message.template)
