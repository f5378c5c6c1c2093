"""What a simulated player with 30,000 attempts costs the real `tokenflip serve`, on SQLite.

    python -m benchmarks.heavy_player

The exit status is 1 if a target is missed.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.serving.measures import Player
from tests.services.site import Site
from tests.services.visitor import PASSWORD

MOST_TRAIN_RATIO, MOST_GROWTH, MOST_WAIT = 2, 0.25, 1.0
VIEWS, ROUNDS, GIVE_UP_SECONDS = 15, 3, 300


def web_processes(site):
    server = site.child("granian")
    return [server, *server.children(recursive=True)]


def train_cpu(site, visitor, views):
    """The web server's CPU seconds for one view."""

    def spent():
        return sum(sum(process.cpu_times()[:2]) for process in web_processes(site))

    before = spent()
    for _ in range(views):
        visitor.get("/train/").raise_for_status()
    return (spent() - before) / views


def measure_train(site, heavy, light):
    train_cpu(site, light, 1)
    first = train_cpu(site, heavy, 1)
    rounds = [[train_cpu(site, each, VIEWS) for each in (heavy, light)] for _ in range(ROUNDS)]
    heavy_cpu, light_cpu = map(min, zip(*rounds, strict=True))
    print(
        f"/train/: {1000 * heavy_cpu:.0f} ms of CPU, {heavy_cpu / light_cpu:.2f} times a light "
        f"player's. The first view after an upgrade: {1000 * first:.0f} ms"
    )
    return heavy_cpu / light_cpu < MOST_TRAIN_RATIO


def measure_download(site, heavy, light):
    light.get("/accounts/data/").raise_for_status()
    worker = max(web_processes(site), key=lambda process: process.memory_info().rss)
    before = peak = worker.memory_info().rss
    heavy.session.headers["Accept-Encoding"] = "identity"
    with ThreadPoolExecutor(2) as pool:
        jobs = [pool.submit(heavy.get, f"{at}/data/") for at in ("/accounts", "/api/v1/account")]
        while not all(job.done() for job in jobs):
            peak = max(peak, worker.memory_info().rss)
            time.sleep(0.02)
    assert [len(job.result().json()["attempts"]) for job in jobs] == [30_000] * 2
    size = len(jobs[0].result().content)
    print(
        f"Two downloads of {size >> 20} MB: the process goes from {before >> 20} to {peak >> 20} MB"
    )
    return peak < before * (1 + MOST_GROWTH)


def measure_deletion(site, heavy, light):
    """The worker is killed once part of the history has gone."""
    light.begin()
    worst, killed, began = 0.0, False, time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        deletion = pool.submit(heavy.post, "/api/v1/account/delete/", json={"password": PASSWORD})
        while (left := site.query("SELECT count(*) FROM puzzles_attempt")[0][0]) > 100:
            assert time.perf_counter() - began < GIVE_UP_SECONDS, f"{left} attempts are left"
            if left < 25_000 and not killed:
                site.kill("worker")
                killed = True
            pressing = time.perf_counter()
            light.press_next()
            worst = max(worst, time.perf_counter() - pressing)
            time.sleep(0.3 if deletion.done() else 0.02)
    answer = deletion.result()
    assert answer.status_code == 204
    assert killed
    print(
        f"Deletion: answered in {answer.elapsed.total_seconds():.1f} s, and erased in "
        f"{time.perf_counter() - began:.0f} s. The worst press meanwhile: {1000 * worst:.0f} ms"
    )
    return worst < MOST_WAIT


def main():
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, TOKENFLIP_RATE_LIMITS="off").prepare()
        site.python("from benchmarks import heavy_player_site; heavy_player_site.seed()")
        with site:
            heavy, light = Player(site), Player(site)
            for visitor, name in ((heavy, "heavy"), (light, "light")):
                visitor.timeout = GIVE_UP_SECONDS
                assert visitor.sign_in(name).status_code == 302
            measures = (measure_train, measure_download, measure_deletion)
            met = [measure(site, heavy, light) for measure in measures]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
