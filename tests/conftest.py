import gc
import math
import random
from itertools import count

import pytest
import time_machine
from django.core.cache import cache
from django.core.servers.basehttp import WSGIRequestHandler
from hypothesis import HealthCheck, settings

from puzzles.core import site
from puzzles.daily import schedule
from puzzles.desk import candidates
from tests import requirements
from tests.factories import NOON

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# The live server writes an answer in pieces, and the second would wait 40 ms for an ACK.
WSGIRequestHandler.disable_nagle_algorithm = True


# Tests that ask for none of these either have no database or start one of their own.
DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "django_db_setup"}
BROWSER_GAME = "test_a_guest_warms_up_solves_signs_up_and_is_on_the_leaderboard"


def pytest_addoption(parser):
    parser.addoption(
        "--second-database",
        action="store_true",
        help="Run only the tests whose outcome can depend on the kind of database.",
    )


def pytest_collection_modifyitems(config, items):
    # The slow folders first, so that no process is left alone with one of them at the end.
    items.sort(key=lambda item: item.path.parent.name not in ("services", "access", "browser"))
    if config.getoption("--second-database"):
        config.hook.pytest_deselected(items=[item for item in items if not _needs_both(item)])
        items[:] = filter(_needs_both, items)


def _needs_both(test):
    if "browser" in test.fixturenames:
        return test.name == BROWSER_GAME
    return _uses_database(test) and not test.get_closest_marker("one_database")


def _uses_database(test):
    return DATABASE_FIXTURES & set(test.fixturenames) or test.get_closest_marker("django_db")


def pytest_collection_finish():
    # What is loaded by now stays for the whole run, so the collector need not search it again.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_unconfigure(config):
    """This hook runs after pytest's own summary, so its line is the last."""
    if terminal := config.pluginmanager.get_plugin("terminalreporter"):
        reasons = [str(report.longrepr) for report in terminal.stats.get("skipped", ())]
        if line := requirements.not_tested(reasons):
            terminal.write_line(line, yellow=True)


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture(autouse=True)
def _site_just_read(monkeypatch):
    """No test inherits another's site, and no count of queries depends on the time taken."""
    monkeypatch.setattr(site, "RECENT_SECONDS", math.inf)
    monkeypatch.setattr(site, "_last_read", site.SiteDetails())
    monkeypatch.setattr(site, "_read_at", 0)


@pytest.fixture(autouse=True)
def _same_day_and_boards(request, monkeypatch):
    """A test that uses the database begins at NOON, and is dealt the same boards in every run."""
    if not _uses_database(request.node):
        yield
        return
    seeds, seed = count(), random.Random.seed

    def seed_in_turn(rng, a=None, version=2):
        seed(rng, f"deal {next(seeds)}" if a is None else a, version)

    monkeypatch.setattr(random.Random, "seed", seed_in_turn)
    for module in (schedule, candidates):
        monkeypatch.setattr(module, "SystemRandom", random.Random)
    with time_machine.travel(NOON):
        yield


@pytest.fixture
def clock():
    """Stops the clock at NOON. Move it with `clock.move_to(...)` or `clock.shift(...)`."""
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller
