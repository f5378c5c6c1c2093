"""Finds what is wrong with a translation before a player does."""

import re
from collections import Counter
from collections.abc import Iterator
from gettext import c2py

from babel.messages.catalog import Catalog, Message

from tools.catalogues.extracting import key_of

_PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|\{\w+\}")
_TAG = re.compile(r"</?[a-z][^<>]*>")


def problems(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    wanted, held = ({key_of(each) for each in found if each.id} for found in (template, catalogue))
    yield from (f"{text!r} is missing." for _, text, _ in sorted(wanted - held))
    yield from (f"{text!r} is no longer used." for _, text, _ in sorted(held - wanted))
    lone_forms = forms_for_one_number(catalogue)
    for message in catalogue:
        if message.id and (problem := problem_of(message, catalogue.num_plurals, lone_forms)):
            yield f"{key_of(message)[1]!r} {problem}."


def forms_for_one_number(catalogue: Catalog) -> set[int]:
    """Such a form may spell its number out. French "one" may not, since it is also used for 0."""
    uses = Counter(map(c2py(catalogue.plural_expr), range(200)))
    return {form for form, numbers in uses.items() if numbers == 1}


def problem_of(message: Message, plurals: int, lone_forms: set[int]) -> str:
    _, text, plural = key_of(message)
    forms = [message.string] if isinstance(message.string, str) else list(message.string or [""])
    if message.fuzzy or not all(forms):
        return "is not translated"
    if plural and len(forms) != plurals:
        return f"needs {plurals} plural forms"
    english = plural or text
    for number, form in enumerate(forms):
        expected, found = set(_PLACEHOLDER.findall(english)), set(_PLACEHOLDER.findall(form))
        may_lack = 1 if plural and number in lone_forms else 0
        counters = {each for each in expected if "count" in each} or expected
        if found - expected or len(expected - found) > may_lack or expected - found - counters:
            return f"has other placeholders in {form!r}"
        if sorted(_TAG.findall(form)) != sorted(_TAG.findall(english)):
            return f"has other tags in {form!r}"
        # Templates do not escape a translation, and Python would take % for a placeholder.
        if stray := _special_characters(form) - _special_characters(english):
            return f"must not have {' or '.join(sorted(stray))} in {form!r}"
    return ""


def _special_characters(text: str) -> set[str]:
    plain = _TAG.sub("", _PLACEHOLDER.sub("", text))
    return set(re.findall(r"""%%|[%"'<>&]""", plain))
