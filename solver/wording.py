"""Sentences that are English to every caller, and that a site can still translate.

The functions have gettext's names, so that its tools find the messages.
"""

from collections.abc import Mapping
from typing import Any


class Message(str):
    """English text that remembers what it was made from. `%` fills in its placeholders."""

    template: str
    plural: str | None = None
    """The template for a `count` other than one."""
    context: str | None = None
    values: Mapping[str, Any] = {}

    def __mod__(self, values: Mapping[str, Any]) -> "Message":
        filled = Message(str.__mod__(self, values := {**self.values, **values}))
        filled.__dict__ = self.__dict__ | {"values": values}
        return filled

    def __str__(self) -> "Message":
        # So that `str(error)` can still be translated.
        return self


class Grouped(int):
    """A number that is written with a separator between its thousands."""

    def __str__(self) -> str:
        return f"{self:,}"


def gettext(template: str) -> Message:
    message = Message(template)
    message.template = template
    return message


def pgettext(context: str, template: str) -> Message:
    message = Message(template)
    message.template, message.context = template, context
    return message


def ngettext(template: str, plural: str, count: int, **values: object) -> Message:
    """Already filled in, with `count` and the other values."""
    message = Message(template if count == 1 else plural)
    message.template, message.plural = template, plural
    return message % {"count": count, **values}


class Sentences(str):
    """Whole sentences that follow each other."""

    parts: tuple[str, ...]

    def __str__(self) -> "Sentences":
        return self


def joined(*sentences: str) -> Sentences:
    text = Sentences(" ".join(sentences))
    text.parts = sentences
    return text
