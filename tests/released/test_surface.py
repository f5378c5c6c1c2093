"""A program written against any release keeps working. Never edit a release's record."""

import json
from importlib import import_module
from importlib.metadata import version

import pytest
from celery import current_app

from tests.released import surface


@pytest.fixture(params=sorted(surface.FOLDER.glob("*.json")), ids=lambda path: path.stem)
def release(request):
    return json.loads(request.param.read_text())


def takes_every_call_of(old, new):
    old, new = old.split(), new.split()
    kept = [next((one for one in new if one in (was, f"{was}=")), None) for was in old]
    in_order = [one for one in kept if one and not one.startswith("*")]
    added = set(new) - set(kept)
    return (
        None not in kept
        and new[: len(in_order)] == in_order
        and all(one.endswith(("=", "*")) for one in added)
    )


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("a b= *c=", True),
        ("a= b= d= *c= *e= **", True),
        ("a b *c=", False),
        ("b= a *c=", False),
        ("a d= b= *c=", False),
        ("a b=", False),
        ("a b= *c= *e", False),
    ],
)
def test_which_signatures_are_compatible(new, expected):
    assert takes_every_call_of("a b= *c=", new) is expected


def test_this_release_has_a_record():
    assert (surface.FOLDER / f"{version('tokenflip')}.json").exists()


def test_every_name_imports_and_takes_its_arguments(release):
    broken = []
    for path, names in release["names"].items():
        module = import_module(path)
        for name, was in names.items():
            if not hasattr(module, name):
                broken.append(f"{path}.{name} is gone")
            elif was and not takes_every_call_of(
                was, now := surface.parameters(getattr(module, name))
            ):
                broken.append(f"{path}.{name} took ({was}) and takes ({now})")
    assert broken == []


@pytest.mark.parametrize("listing", surface.LISTS, ids=lambda listing: listing.__name__)
def test_nothing_released_is_missing(release, listing):
    assert release[listing.__name__]
    assert set(release[listing.__name__]) - set(listing()) == set()


def test_no_tasks_name_would_change_if_its_module_moved():
    tasks = {name: current_app.tasks[name] for name in surface.tasks()}
    assert [name for name, task in tasks.items() if name.startswith(task.run.__module__)] == []
