import pytest
import time_machine
from django.core.cache import cache
from hypothesis import HealthCheck, settings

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


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture
def clock():
    """Stops the clock at NOON. Move it with `clock.move_to(...)` or `clock.shift(...)`."""
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller
