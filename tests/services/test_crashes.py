"""SIGKILL, at the worst moment."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random

import pytest
import requests

from puzzles.boards import scoring
from tests.services.servers import Redis
from tests.services.site import Site, wait_for
from tests.services.visitor import Visitor


class Presser:
    """Presses two cells at random, which can never solve a daily, until the server goes."""

    def __init__(self, site, seed):
        self.visitor = Visitor(site)
        self.attempt = self.visitor.start()
        self.random = Random(seed)
        self.sent = []
        self.confirmed = 0

    def press_until_cut_off(self):
        while True:
            self.sent.append(self.random.randrange(2))
            try:
                answer = self.send_unconfirmed()
            except requests.RequestException:
                return
            assert answer.status_code == 200, answer.text
            self.confirmed += 1

    def send_unconfirmed(self):
        return self.visitor.press(self.attempt, self.sent[self.confirmed :], self.confirmed)


def test_killing_the_web_server_loses_no_confirmed_press_and_doubles_none(tmp_path, new_database):
    site = Site(tmp_path, DATABASE_URL=new_database())
    with ThreadPoolExecutor(50) as pool, site.web_alone():
        players = [Presser(site, seed) for seed in range(50)]
        pressing = [pool.submit(player.press_until_cut_off) for player in players]
        wait_for(lambda: all(player.confirmed >= 5 for player in players), "everyone to press")
        site.kill("granian")
        for job in pressing:
            job.result(60)
        wait_for(site.health, "the restart")
        for player in players:
            saved = player.visitor.get(f"/api/v1/attempts/{player.attempt['id']}/").json()
            # The press in flight may have been saved, though its answer never came.
            assert saved["presses"] in (player.sent[: player.confirmed], player.sent)
            resent = player.send_unconfirmed().json()
            assert (resent["presses"], resent["score"]) == (player.sent, scoring.score(player.sent))


@pytest.mark.parametrize("scaled_out", [False, True], ids=["embedded", "postgresql and redis"])
def test_the_job_of_a_killed_worker_is_completed_later_and_once(request, tmp_path, scaled_out):
    wanted = 100
    with ExitStack() as stack:
        services = {}
        if scaled_out:
            services["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
            services["REDIS_URL"] = stack.enter_context(Redis()).url
        site = stack.enter_context(Site(tmp_path, **services))
        # From a thread, because the job is well under way before the command has exited.
        stack.enter_context(ThreadPoolExecutor()).submit(
            site.python,
            "from puzzles.desk.tasks import generate_candidates\n"
            f"Batch.objects.create(wanted={wanted}, width=5, height=5, min_par=9, max_par=10)\n"
            "generate_candidates.delay()",
        )

        def made():
            return site.query("SELECT sum(made) FROM puzzles_batch")[0][0]

        wait_for(made, "the job to begin")
        site.kill("worker")
        assert made() < wanted
        wait_for(lambda: made() >= wanted, "the job to be completed")
        candidates = site.query("SELECT key FROM puzzles_puzzle WHERE review = 'candidate'")
        assert len(candidates) == len(set(candidates)) == made() == wanted
