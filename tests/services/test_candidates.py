import sqlite3
from contextlib import closing

from tests.services.site import Site, wait_for

ASK = """
from puzzles.models.candidates import Batch
from puzzles.tasks.candidates import generate_candidates
Batch.objects.create(wanted=200, width=5, height=5, min_par=7, max_par=7)
generate_candidates.delay()
"""


def test_a_batch_is_finished_exactly_once_after_its_worker_is_killed(tmp_path):
    def counts():
        with closing(sqlite3.connect(site.data / "tokenflip.sqlite3")) as database:
            return database.execute(
                "SELECT made, count(*), count(DISTINCT key) FROM puzzles_batch "
                "JOIN puzzles_puzzle ON batch_id = puzzles_batch.id"
            ).fetchone()

    with Site(tmp_path) as site:
        site.python(ASK)
        wait_for(lambda: counts()[0], "the first candidate")
        site.child("worker").kill()
        made, stored, _ = counts()
        assert made == stored < 200
        wait_for(lambda: counts()[0] == 200, "a new worker to finish the batch", seconds=300)
        assert counts() == (200, 200, 200)
