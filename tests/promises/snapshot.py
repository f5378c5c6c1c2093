"""Record the API's schema as this release has it: python -m tests.promises.snapshot

Run it as a release is made. It refuses a schema that has lost anything.
"""

import json
import os
import sys
from pathlib import Path

import django

from tests.promises.api_changes import losses

FILE = Path(__file__).with_name("openapi.json")


def released():
    return json.loads(FILE.read_text())


def current():
    from drf_spectacular.generators import SchemaGenerator  # noqa: PLC0415 (it needs the settings)

    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))


def without_prose(value):
    if not isinstance(value, dict):
        return [*map(without_prose, value)] if isinstance(value, list) else value
    return {
        key: without_prose(inner)
        for key, inner in value.items()
        if not (key in ("description", "summary") and isinstance(inner, str))
    }


def as_text(schema):
    """A line for each route and component."""

    def lines(named):
        return ",\n".join(json.dumps({name: named[name]})[1:-1] for name in named)

    paths, components = lines(schema["paths"]), lines(schema["components"]["schemas"])
    return f'{{"paths": {{\n{paths}\n}}, "components": {{"schemas": {{\n{components}\n}}}}}}\n'


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    if lost := losses(released(), schema := current()):
        sys.exit("\n".join(lost))
    FILE.write_text(as_text(without_prose(schema)))
