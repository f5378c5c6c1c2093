"""SIGKILL while rated boards are being finished."""

from concurrent.futures import ThreadPoolExecutor

import requests

from tests.services.site import Site, wait_for
from tests.services.visitor import Visitor, solution_of


class Trainer:
    def __init__(self, site):
        self.visitor = Visitor(site)
        self.visitor.get("/train/board/")
        self.solved = []
        self.solve_next()

    def solve_next(self):
        attempt = self.visitor.post("/api/v1/training/next/", json={"technique": "chase"}).json()
        self.solved.append(attempt)
        self.send(attempt)

    def send(self, attempt):
        answer = self.visitor.press(attempt, solution_of(attempt))
        assert answer.status_code == 200, answer.text

    def solve_until_cut_off(self):
        try:
            while len(self.solved) < 25:
                self.solve_next()
        except requests.RequestException:
            return True
        return False


def test_each_result_counts_once_across_a_killed_server(tmp_path, new_database):
    site = Site(tmp_path, DATABASE_URL=new_database())
    with ThreadPoolExecutor(8) as threads, site.web_alone():
        trainers = [Trainer(site) for _ in range(8)]
        solving = [threads.submit(trainer.solve_until_cut_off) for trainer in trainers]
        wait_for(lambda: all(len(each.solved) > 2 for each in trainers), "some results")
        site.kill("granian")
        were_cut_off = [job.result(60) for job in solving]
        assert any(were_cut_off)
        wait_for(site.health, "the restart")
        for trainer in trainers:
            for attempt in trainer.solved:
                trainer.send(attempt)
            assert trainer.visitor.get("/api/v1/training/").json()["played"] == len(trainer.solved)
        results = sum(len(trainer.solved) for trainer in trainers)
        assert site.query("SELECT sum(played) FROM puzzles_poolboard")[0][0] == results
