"""The lab's links, as in `/lab/?board=wb/bw&shape=knight`, pasted where a board goes."""

import re
from urllib.parse import parse_qsl

from solver.errors import BoardError
from solver.formats.fields import with_stated_shape
from solver.formats.rows import Reading, read_rows
from solver.wording import gettext as _

_QUERY = re.compile(r"/lab/\?([\w=&%/.-]*[\w-])")
_SHAPE = re.compile(r"([0-9]{1,4}(\.[0-9]{1,4})*)?")


def read_links(line: str, *, wrap: bool) -> list[Reading]:
    queries = (dict(parse_qsl(query)) for query in _QUERY.findall(line))
    return [_read(query, wrap) for query in queries if "board" in query]


def _read(query: dict[str, str], wrap: bool) -> Reading:
    reading = Reading(
        *read_rows(
            query["board"].split("/"),
            wrap=wrap or is_on(query.get("wrap", "")),
            shapes=read_shapes(query.get("shapes", "")),
        )
    )
    return with_stated_shape(reading, query.get("shape"))


def is_on(value: str) -> bool:
    return value.lower() in ("1", "true", "on")


def read_shapes(spelled: str) -> list[list[int]] | None:
    """Dots join the cells of a shape, and hyphens join the shapes."""
    if not spelled:
        return None
    parts = spelled.split("-")
    if not all(map(_SHAPE.fullmatch, parts)):
        raise BoardError(_("The link's flip shapes are garbled."))
    return [[int(cell) for cell in part.split(".") if cell] for part in parts]
