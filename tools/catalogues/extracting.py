"""Finds the marked messages in Python, templates and scripts."""

import posixpath
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = "tokenflip_site/static/tokenflip/js/"
_SOURCES = (
    *("puzzles/**/*.py", "solver/**/*.py", "tokenflip_site/**/*.py"),
    *("templates/**/*.html", "templates/**/*.txt", f"{SCRIPTS}**/*.js"),
)
# The desk stays in English. Of the moderation pages, players see only the report form.
_DESK = re.compile(r"/(admin|desk|staff)[/.]|^templates/moderation/(?!report)")
_KEYWORDS: dict[str, Any] = {
    **DEFAULT_KEYWORDS,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
    "gettext_noop": None,
}
_MAY_HAVE_MESSAGES = re.compile(r"gettext|translate|\b_\(")
_NOTE = re.compile(r"(\{# Translators:.*?#\}|\{% endcomment %\})\s*")
_IMPORT = re.compile(r'(?:\bfrom |\bimport[ (])"(\.[^"]+\.js)"')


def template() -> Catalog:
    """Every message, with its notes and the files that use it."""
    found = Catalog(project="Token Flip", charset="utf-8")
    for path in sorted(path for pattern in _SOURCES for path in ROOT.glob(pattern)):
        name = path.relative_to(ROOT).as_posix()
        for _, message, notes, context in () if _DESK.search(name) else _messages_in(path):
            earlier = found.get(message, context)
            if earlier and earlier.id != message:
                raise ValueError(f"{name}: {message} clashes with {earlier.id}. Give it a context.")
            # Without line numbers, an edit elsewhere in the file changes no catalogue.
            found.add(message, locations=[(name, 0)], auto_comments=notes, context=context)
    return found


def _messages_in(path: Path) -> Iterator[tuple[int, Any, list[str], str | None]]:
    source = path.read_text("utf-8")
    if not _MAY_HAVE_MESSAGES.search(source):
        return
    if path.suffix not in (".py", ".js"):
        # Django drops a note that does not end its line.
        source = re.sub(_NOTE, r"\1\n", source)
        # It rewrites a template as calls to gettext. Python would refuse their indents.
        source = re.sub(r"(?m)^[ \t]+", "", templatize(source, origin=str(path)))
    yield from extract(
        "javascript" if path.suffix == ".js" else "python",
        BytesIO(source.encode()),
        _KEYWORDS,
        comment_tags=["Translators:"],
        options={"jsx": False},
        strip_comment_tags=True,
    )


def script_index(messages: Catalog) -> dict[str, dict[str, list[Any]]]:
    """What puzzles/web/scripts.py needs to give a page its scripts' messages and no others."""
    index: dict[str, dict[str, list[Any]]] = {}
    for path in sorted((ROOT / SCRIPTS).rglob("*.js")):
        name = path.relative_to(ROOT / SCRIPTS).as_posix()
        if not _DESK.search(f"/{name}"):
            index[name] = {"imports": _imports_of(name, path.read_text("utf-8")), "messages": []}
    for message in messages:
        for file, _ in message.locations:
            if file.startswith(SCRIPTS):
                index[file.removeprefix(SCRIPTS)]["messages"].append(list(key_of(message)))
    return index


def _imports_of(name: str, source: str) -> list[str]:
    # A type's import, in a comment, loads nothing.
    code = re.sub(r"(?s)/\*\*.*?\*/", "", source)
    folder = posixpath.dirname(name)
    return sorted({posixpath.normpath(posixpath.join(folder, to)) for to in _IMPORT.findall(code)})


def key_of(message: Message) -> tuple[str, str, str]:
    """Its context, text and plural. The first and last may be empty."""
    text, plural = (message.id, "") if isinstance(message.id, str) else message.id
    return message.context or "", text, plural
