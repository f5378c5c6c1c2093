"""Loads a script, with the translations that it and its imports need. js/wording.js reads them."""

import json
from functools import cache
from typing import Any

from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, json_script
from django.utils.translation import get_language, gettext, ngettext, pgettext

# A context, a message and its plural. The first and last may be empty.
Message = tuple[str, str, str]

# A number of each kind that `Intl.PluralRules` tells apart, in the languages shipped.
PLURAL_SAMPLES = {"zero": 0, "one": 1, "two": 2, "few": 3, "many": 11, "other": 100}


def script(name: str) -> str:
    return format_html(
        '{}<script type="module" src="{}"></script>',
        _wording(name, get_language()),
        static(f"tokenflip/js/{name}"),
    )


@cache
def _wording(name: str, language: str) -> str:
    if language == settings.LANGUAGE_CODE:
        return ""
    wording = {
        f"{context}|{message}" if context else message: _translated(context, message, plural)
        for context, message, plural in sorted(_messages_of(name, set()))
    }
    return json_script(wording, f"wording:{name}", _Unescaped) if wording else ""


class _Unescaped(json.JSONEncoder):
    """Leaves other alphabets as they are, in a third of the bytes."""

    def encode(self, value: object) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _translated(context: str, message: str, plural: str) -> str | dict[str, str]:
    if not plural:
        return pgettext(context, message) if context else gettext(message)
    forms = {kind: ngettext(message, plural, number) for kind, number in PLURAL_SAMPLES.items()}
    return {kind: form for kind, form in forms.items() if kind == "other" or form != forms["other"]}


def _messages_of(name: str, seen: set[str]) -> set[Message]:
    if name in seen or not (entry := _index().get(name)):
        return set()
    seen.add(name)
    messages = {(context, message, plural) for context, message, plural in entry["messages"]}
    return messages.union(*(_messages_of(imported, seen) for imported in entry["imports"]))


@cache
def _index() -> dict[str, dict[str, list[Any]]]:
    """Each script's messages and imports, as `make messages` found them."""
    return dict(json.loads(settings.SCRIPT_MESSAGES.read_bytes()))
