import argparse
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import psutil

from benchmarks.serving.measures import STALLED_BODIES, Subject
from tests.services.site import Site, wait_for
from tokenflip_site.serving import network

PLAIN_WSGI = "granian --interface wsgi --blocking-threads 4 --backpressure 1024 --log-level error"


def start_ours(stack, folder):
    site = Site(folder)
    stack.callback(site.start(role="web").stop)
    return Subject(site, site.child("granian"))


def start_baseline(stack, folder):
    """Four threads take requests in the order that they come, and read their bodies too."""
    site = Site(folder).prepare()
    command = f"{PLAIN_WSGI} --workers-kill-timeout 5 --port {site.port}".split()
    server = subprocess.Popen(
        [sys.executable, "-m", *command, "tokenflip_site.wsgi:application"],
        env=site.environment,
        stderr=subprocess.DEVNULL,
    )
    stack.enter_context(server)
    stack.callback(server.terminate)
    wait_for(lambda: network.answers("127.0.0.1", site.port), "the baseline")
    return Subject(site, psutil.Process(server.pid))


def compare(name, target, subjects, rounds, measure):
    """Print one row, and return its name if it misses. The two sites take turns."""
    pairs = [tuple(map(measure, subjects)) for _ in range(rounds)]
    baseline, ours = (1000 * median(figures) for figures in zip(*pairs, strict=True))
    ratio = median(ours / theirs for theirs, ours in pairs)
    print(f"{name:42}{baseline:10.2f}{ours:10.2f}{ratio:8.0%}{target:8.0%}", flush=True)
    return [name] if ratio > target else []


def run(subjects, options):
    print(f"{'Milliseconds':42}{'WSGI':>10}{'Ours':>10}{'Ratio':>8}{'Target':>8}")
    rush = "Worst press, 20 sign-ups and 6 searches"
    missed = compare(rush, 0.20, subjects, options.rushes, Subject.worst_press_in_a_rush)
    for subject in subjects:
        for account in subject.accounts:
            account.begin()
    # The pools and deadlines may cost a little, since each request changes threads.
    missed += compare(
        "CPU, signed-in press",
        1.25,
        subjects,
        options.rounds,
        lambda subject: subject.cpu_of_a_press(options.requests),
    )
    with ThreadPoolExecutor() as pool:
        stalls = list(pool.map(Subject.behind_stalled_bodies, subjects))
    for name, (press, closed) in zip(("WSGI", "Ours"), stalls, strict=True):
        print(
            f"{name}, behind {STALLED_BODIES} stalled bodies:",
            f"a press took {1000 * press:.0f} ms;" if press else "no press in 5 s;",
            f"all closed after {closed:.1f} s." if closed else "not closed.",
        )
    return missed + ([] if all(stalls[1]) else ["Stalled bodies"])


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.serving")
    parser.add_argument("--rushes", type=int, default=2, help="Up to 9, within the rate limits.")
    parser.add_argument("--rounds", type=int, default=5, help="Each figure is their median.")
    parser.add_argument("--requests", type=int, default=150, help="In each round.")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        subjects = [start_baseline(stack, folder / "wsgi"), start_ours(stack, folder / "ours")]
        missed = run(subjects, options)
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else None)


if __name__ == "__main__":
    main()
