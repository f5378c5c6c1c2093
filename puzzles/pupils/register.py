"""Reading names as a register or a spreadsheet has them. The teacher checks the result."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass, field

from django.utils.translation import gettext

from puzzles.core.errors import Invalid

MAX_CHARACTERS = 100_000
# A heading further down than this is more likely a child's name.
_HEADING_WITHIN = 8

# A heading is made of these words alone, without their accents.
_GIVEN = {"first", "firstname", "forename", "forenames", "given", "vorname", "prenom", "名"}
_FAMILY = {
    *("last", "lastname", "surname", "surnames", "family", "nachname", "familienname"),
    *("famille", "apellido", "apellidos", "sobrenome", "姓"),
}
_EITHER = {
    *("name", "names", "fullname", "pupil", "pupils", "student", "students", "learner"),
    *("learners", "nom", "nombre", "nome", "eleve", "eleves", "alumno", "alumnos", "aluno"),
    *("alunos", "schuler", "氏名", "名前", "姓名", "الاسم"),
}
_FILLERS = {
    *("full", "legal", "preferred", "child", "s", "of", "and"),
    *("de", "del", "do", "y", "et", "complet", "completo"),
}
_GENDERS = {"m", "f", "w", "x", "male", "female", "boy", "girl"}

_NUMBERING = re.compile(r"^(?:[#№]?\d+\s*[.):\-–]\s*|[#№]?\d+\s+|[-*•·–]\s*)(?=\D)")
_ADDRESS_DATE_OR_ID = re.compile(r"(?<!\S)(?:\S*@\S*|\(?\d[\d./-]{3,}\)?)(?!\S)")
_TITLE = re.compile(
    r"^(?:class|year|grade|form|room|date|total|page|period|term)\b.*\d|^total$|^sep=|^```|^#\s*\D"
    r"|[:：](?:\s|$)|\b(?:register|roster|class list|attendance|pupils|students)\b",
    re.IGNORECASE,
)
_SUFFIX = re.compile(r",\s*(Jr\.?|Sr\.?|II|III|IV)(?=\s*(?:,|$))", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    name: str
    line: str


@dataclass
class Reading:
    entries: list[Entry] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    # Some names came in two parts, and no heading said which is the surname.
    order_is_a_guess: bool = False


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    line: str


def read(text: str, *, swapped: bool = False) -> Reading:
    """`swapped` reverses the order of two parts, where that is a guess."""
    if len(text) > MAX_CHARACTERS:
        raise Invalid("too_long", gettext("That is too much text. Paste only the names."))
    text = _SUFFIX.sub(r" \1", "\n".join(text.replace("\ufeff", "").splitlines()))
    separator = _separator(text)
    rows = _rows(text, separator)
    reading = Reading()
    start, columns = _heading(rows)
    reading.left_out += [row.line for row in rows[:start]]
    body = rows[start:]
    # Two words in every first cell are a whole name, so the next column is something else.
    firsts = [cells[0] for row in body if (cells := _name_cells(row))]
    is_whole = separator != "," and all(" " in cell for cell in firsts)
    is_typed = separator == "," and not re.search(r",\S", text)
    for row in body:
        cells = _name_cells(row)
        if _columns(row) or _is_title(row, has_columns=bool(columns)):
            names = []
        elif columns:
            parts = (_tidy(row.cells[at]) for at in columns if at < len(row.cells))
            names = [_turned(" ".join(filter(None, parts)))]
        elif _is_a_list(row, cells, is_alone=len(body) == 1, is_typed=is_typed):
            names = [_turned(cell) for cell in cells]
        elif len(cells) > 1 and not is_whole:
            reading.order_is_a_guess = True
            is_surname_first = (separator == ",") != swapped
            names = [" ".join(cells[1::-1] if is_surname_first else cells[:2])]
        else:
            names = [_turned(cell) for cell in cells[:1]]
        if names := [name for name in names if any(map(str.isalpha, name))]:
            reading.entries += [Entry(name, row.line) for name in names]
        else:
            reading.left_out.append(row.line)
    return reading


def _separator(text: str) -> str:
    """Any other beats a comma, which may be inside a name, unless it is only on a stray line."""
    lines = text.split("\n")
    counts = {one: sum(one in line for line in lines) for one in "\t;|,"}
    return next((one for one in "\t;|" if 2 * counts[one] > counts[","]), ",")


def _rows(text: str, separator: str) -> list[_Row]:
    try:
        rows = list(
            csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
        )
    except csv.Error:
        # Its quotation marks are not a spreadsheet's, as in: "Bobby" Smith.
        rows = [line.split(separator) for line in text.split("\n")]
    tidied = ([" ".join(cell.split()) for cell in row] for row in rows)
    joint = ", " if separator == "," else " · "
    return [_Row(cells, joint.join(filter(None, cells))) for cells in tidied if any(cells)]


def _heading(rows: list[_Row]) -> tuple[int, list[int]]:
    """Where the names start, and their columns. A heading of one cell says nothing of columns."""
    headings = [(at, row) for at, row in enumerate(rows[:_HEADING_WITHIN]) if _columns(row)]
    for at, row in headings:
        if len(row.cells) > 1:
            return at + 1, _columns(row)
    return (headings[0][0] + 1 if headings else 0), []


def _columns(row: _Row) -> list[int]:
    """If the row is a heading: the given name's column, then the surname's."""
    found: dict[str, int] = {}
    for at, cell in enumerate(row.cells):
        plain = unicodedata.normalize("NFKD", cell.casefold())
        words = set(
            re.findall(r"[^\W_]+", "".join(c for c in plain if not unicodedata.combining(c)))
        )
        if (words := words - _FILLERS) and words <= _GIVEN | _FAMILY | _EITHER:
            is_given, is_family = bool(words & _GIVEN), bool(words & _FAMILY)
            part = "either" if is_given == is_family else "given" if is_given else "family"
            found.setdefault(part, at)
    # Beside "Surname", "Name" is the given name. Beside "Vorname", it is the surname.
    either = found.get("either")
    both = dict.fromkeys([found.get("given", either), found.get("family", either)])
    return [at for at in both if at is not None]


def _is_title(row: _Row, *, has_columns: bool) -> bool:
    filled = [cell for cell in row.cells if cell]
    # Further along a row, the same words may be a pupil's class or a note.
    return bool(_TITLE.search(_NUMBERING.sub("", filled[0]))) and (
        len(filled) <= 2 or not has_columns
    )


def _name_cells(row: _Row) -> list[str]:
    """The cells that could be a name or part of one."""
    cells = [cell for cell in map(_tidy, row.cells) if any(map(str.isalpha, cell))]
    if len(cells) < 2:
        return cells
    wordy = [cell for cell in cells if not any(map(str.isdigit, cell))] or cells[:1]
    # In "Smith, M", the letter is an initial.
    parts = 2 if len(row.cells) == 2 and " " not in wordy[0] else 1
    return wordy[:parts] + [cell for cell in wordy[parts:] if cell.casefold() not in _GENDERS]


def _is_a_list(row: _Row, cells: list[str], *, is_alone: bool, is_typed: bool) -> bool:
    """Several names on a line, as in "Ada, Ben, Cy" or in the "To" of an email."""
    if len(cells) != sum(map(bool, row.cells)) or len(cells) < 2:
        return False
    return (len(cells) > 2 and (is_alone or is_typed)) or all("," in cell for cell in cells)


def _tidy(cell: str) -> str:
    return " ".join(_ADDRESS_DATE_OR_ID.sub("", _NUMBERING.sub("", cell)).split()).strip(" ,")


def _turned(name: str) -> str:
    """From "Surname, Name" to "Name Surname"."""
    surname, *given = re.split(r"\s*[,，،]\s*", name, maxsplit=1)
    return " ".join([*given, surname])
