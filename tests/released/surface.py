"""What programs can rely on. At a release, record it: python -m tests.released.surface"""

import ast
import inspect
import json
import os
from dataclasses import is_dataclass
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import django
from celery import current_app
from django.core.management import BaseCommand, get_commands, load_command_class
from django.template import engines
from django.urls import URLResolver, get_resolver

FOLDER = Path(__file__).parent
ROOT = FOLDER.parents[1]
PACKAGES = ("tokenflip_site", "puzzles", "solver")


def defined_names(path):
    """The public names that a file defines, which leaves out what it imports."""
    for node in ast.parse(path.read_text()).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = getattr(node, "targets", None) or [node.target]
            parts = (part for target in targets for part in ast.walk(target))
            names = [part.id for part in parts if isinstance(part, ast.Name)]
        else:
            continue
        yield from (name for name in names if not name.startswith("_") and name != "logger")


def parameters(value):
    """As "a b= *c= **": `=` has a default, and `*` is by keyword only."""
    if not (inspect.isfunction(value) or (inspect.isclass(value) and is_dataclass(value))):
        return ""
    marks = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return " ".join(
        marks.get(one.kind)
        or "*" * (one.kind is one.KEYWORD_ONLY) + one.name + "=" * (one.default is not one.empty)
        for one in inspect.signature(value).parameters.values()
    )


def names():
    found = {}
    for path in sorted(path for name in PACKAGES for path in ROOT.glob(f"{name}/**/*.py")):
        if "migrations" not in path.parts:
            name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
            module = import_module(name)
            public = [*defined_names(path), *getattr(module, "__all__", ())]
            found[name] = {one: parameters(getattr(module, one)) for one in public}
    return found


def tasks():
    import_module("puzzles.tasks")
    return sorted(name for name in current_app.tasks if not name.startswith("celery."))


def flags():
    def of(command):
        return set(command.create_parser("tokenflip", "name")._option_string_actions)

    return [
        f"{name} {flag}".strip()
        for name, app in sorted(get_commands().items())
        if app.startswith(PACKAGES)
        for flag in ["", *sorted(of(load_command_class(app, name)) - of(BaseCommand()))]
    ]


def routes(patterns=None, prefix="/", namespace=""):
    found = []
    for route in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(route.pattern)
        if isinstance(route, URLResolver):
            inner = f"{route.namespace}:" if route.namespace else namespace
            found += routes(route.url_patterns, pattern, inner)
        elif route.name == "app_list":
            # Its pattern lists the admin's apps, in whatever order they registered.
            found.append(namespace + route.name)
        elif route.name:
            found.append(f"{namespace}{route.name} {pattern}")
    return sorted(found)


def schema():
    """Each operation, and each field of a request or an answer."""
    generator = import_module("drf_spectacular.generators").SchemaGenerator()
    described = generator.get_schema(public=True)
    operations = [
        f"{method.upper()} {path} {operation['operationId']}"
        for path, methods in described["paths"].items()
        for method, operation in methods.items()
    ]
    fields = [
        f"{name}.{field} {shape.get('type', 'object')}"
        for name, component in described["components"]["schemas"].items()
        for field, shape in component.get("properties", {}).items()
    ]
    return sorted(operations + fields)


def settings():
    return sorted(import_module("tokenflip_site.environment").names_read)


def template_tags():
    libraries = engines["django"].engine.libraries
    return sorted(
        f"{name} {tag}"
        for name, path in libraries.items()
        if path.startswith(PACKAGES)
        for tag in import_module(path).register.tags | import_module(path).register.filters
    )


LISTS = (tasks, flags, routes, schema, settings, template_tags)

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    surface = {"names": names()} | {listing.__name__: listing() for listing in LISTS}
    (FOLDER / f"{version('tokenflip')}.json").write_text(json.dumps(surface, indent=0) + "\n")
