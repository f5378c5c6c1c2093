"""Two web servers, two workers and beat, each started alone, on PostgreSQL and Redis."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from redis import Redis as RedisClient

from tests.services.racing import Stream, has, host_a_race, join
from tests.services.servers import Redis
from tests.services.site import Site, free_port, wait_for
from tests.services.visitor import Visitor, solution_of
from tokenflip_site import cache


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgres):
    with ExitStack() as stack:
        redis = stack.enter_context(Redis())
        shared = {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": redis.url,
            "TOKENFLIP_SECRET_KEY": "shared by every process, which has a data folder of its own",
        }
        roles = ["web", "web", "worker", "worker", "beat"]
        sites = [Site(tmp_path_factory.mktemp(role), **shared) for role in roles]
        for site, role in zip(sites, roles, strict=True):
            stack.callback(site.start(role=role).stop)
        wait_for(lambda: sites[0].health()["days_scheduled"] == 14, "the schedule")
        yield SimpleNamespace(redis=redis, web=sites[0], other_web=sites[1], sites=sites)


def test_a_player_can_be_served_by_either_web_server(cluster):
    assert cluster.other_web.health()["status"] == "ok"
    visitor = Visitor(cluster.web)
    attempt = visitor.start()
    visitor.sign_up("wanderer")
    visitor.url = cluster.other_web.url
    assert visitor.press(attempt, solution_of(attempt)).json()["rank"] == 1
    assert not any("Traceback" in site.output for site in cluster.sites)


def test_a_restore_is_refused_beside_any_running_process(cluster, tmp_path):
    assert cluster.web.command("backup", tmp_path / "site.backup").returncode == 0
    for site in cluster.sites[::2]:
        refused = site.command("restore", "--overwrite", tmp_path / "site.backup")
        assert (refused.returncode, "The site is running" in refused.stderr) == (2, True)


def test_the_web_servers_count_guesses_together_and_exactly(cluster):
    guessers = [Visitor(site) for site in (cluster.web, cluster.other_web) * 20]
    wait_for(lambda: time.time() % 300 < 280, "a window that will not end midway")
    with ThreadPoolExecutor(len(guessers)) as pool:
        answers = list(pool.map(lambda guesser: guesser.sign_in("ada", "a guess"), guessers))
    assert sorted(answer.status_code for answer in answers) == [200] * 10 + [429] * 30


def seconds_to_play(site, name):
    """How long each request takes, as someone plays, signs up, signs in and reads the tables."""
    visitor, returning = Visitor(site), Visitor(site)
    today = visitor.today()
    started = visitor.post(f"{today}attempt/")
    answers = [
        started,
        visitor.press(started.json(), solution_of(started.json())),
        visitor.sign_up(name),
        returning.sign_in(name),
        returning.post("/api/v1/practice/", json={"width": 4, "height": 4}),
        *map(returning.get, ["/", "/leaderboards/", "/healthz", f"{today}leaderboard/"]),
    ]
    assert all(answer.ok for answer in answers), answers
    assert answers[-1].json()["me"]["player"] == name
    return [answer.elapsed.total_seconds() for answer in answers]


@pytest.mark.parametrize(("fail", "mend"), [("stop", "start"), ("freeze", "thaw")])
def test_the_site_answers_without_redis_and_recovers_unaided(cluster, fail, mend):
    web = cluster.web
    usual = seconds_to_play(web, f"before {fail}")

    def is_prompt(trial):
        # Long enough apart that each trial has to wait for Redis again.
        time.sleep(cache.RETRY_SECONDS if trial else 0)
        during = seconds_to_play(web, f"during {fail} {trial}")
        return max(slow - quick for slow, quick in zip(during, usual, strict=True)) < 1

    getattr(cluster.redis, fail)()
    try:
        # Against the same requests before, and best of three, so as not to time a busy machine.
        assert any(map(is_prompt, range(3)))
        report = web.health()
    finally:
        getattr(cluster.redis, mend)()
    assert (report["status"], report["broker"]) == ("degraded", "down")

    with RedisClient.from_url(cluster.redis.url) as client:
        counters = set(client.keys("*rate:*"))

        def counts_in_redis():
            Visitor(web).post("/api/v1/solve/")
            return set(client.keys("*rate:*")) - counters

        wait_for(counts_in_redis, "the counters to return to Redis")
    seen_at = web.health()["worker_seen_at"]
    wait_for(lambda: web.health()["worker_seen_at"] != seen_at, "beat to reach a worker again")
    assert web.health()["status"] == "ok"
    assert not any("Restarting" in site.output for site in cluster.sites)


def test_each_web_server_streams_the_others_race_updates_with_redis_and_without(cluster):
    def see_each_others(nickname):
        for number, (site, other_stream) in enumerate(zip(sites, streams[::-1], strict=True)):
            join(Visitor(site), race, f"{nickname} {number}")
            assert other_stream.until(has(f"{nickname} {number}"))

    sites = cluster.web, cluster.other_web
    race = host_a_race(Visitor(cluster.web), "teacher")
    with ExitStack() as stack:
        streams = [stack.enter_context(closing(Stream(Visitor(site), race))) for site in sites]
        see_each_others("Before")
        cluster.redis.stop()
        try:
            see_each_others("During")
        finally:
            cluster.redis.start()
        see_each_others("After")


@pytest.mark.parametrize("role", ["web", "worker", "beat"])
def test_a_process_alone_does_not_migrate(tmp_path, role):
    port = ["--port", str(free_port())] if role == "web" else []
    done = Site(tmp_path).command(role, *port)
    assert done.returncode == 2
    assert "Run: tokenflip migrate" in done.stderr


def test_a_database_that_cannot_be_reached_is_named_in_one_line(tmp_path):
    site = Site(tmp_path, DATABASE_URL=f"postgres://me:hunter2@127.0.0.1:{free_port()}/site")
    done = site.command("serve", "--port", str(site.port))
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert "DATABASE_URL" in line
    assert "refused" in line
    assert "hunter2" not in line
    (line,) = site.command("migrate").stderr.splitlines()
    assert "DATABASE_URL" in line
