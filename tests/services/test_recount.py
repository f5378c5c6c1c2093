from tests.services.site import Site, wait_for

VOID_TODAY = """
from django.utils import timezone
from puzzles.daily import schedule
from puzzles.standings import voiding
voiding.void(schedule.todays_daily(timezone.now()), "It leaked.", timezone.now())
"""
RANKED = "SELECT id FROM puzzles_attempt WHERE ranked"
OWED = "SELECT id FROM puzzles_daily WHERE recount_after IS NOT NULL"


def test_a_worker_that_starts_later_finishes_voiding_a_large_day(tmp_path):
    site = Site(tmp_path).prepare()
    assert site.command("simulate", "--players", "8000", "--days", "1").returncode == 0
    site.python(VOID_TODAY)
    assert len(site.query(RANKED)) > 1000

    with site:
        wait_for(lambda: not site.query(OWED), "the recount")

    assert site.query(RANKED) == []
    assert site.query("SELECT id FROM puzzles_periodtotal") == []
