"""The catalogues on disk. Their compiled forms are committed, so running the site needs no tool."""

import json
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog
from django.conf import settings
from django.utils.translation import to_locale

from tools.catalogues.extracting import script_index

_HEADER = """\
# Token Flip. A language model wrote this translation, and corrections are welcome.
# glossary.md, in this language's folder, has the words to keep to."""


def languages() -> list[str]:
    return [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def path_of(language: str) -> Path:
    return Path(settings.LOCALE_PATHS[0]) / to_locale(language) / "LC_MESSAGES" / "django.po"


def read(language: str) -> Catalog:
    if not path_of(language).exists():
        return Catalog(
            to_locale(language),
            header_comment=_HEADER,
            project="Token Flip",
            version="2",
            msgid_bugs_address="Token Flip's maintainers",
            revision_date=datetime.now(UTC),
            last_translator="A language model",
            language_team=dict(settings.LANGUAGES)[language],
            fuzzy=False,
        )
    with path_of(language).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def write(language: str, catalogue: Catalog) -> None:
    path = path_of(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read(language)))


def compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def script_index_text(template: Catalog) -> str:
    """A line to a script, so that two changes seldom collide."""
    lines = (
        f"{json.dumps(name)}: {json.dumps(entry, ensure_ascii=False)}"
        for name, entry in script_index(template).items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"
