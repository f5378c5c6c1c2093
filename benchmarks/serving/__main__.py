import argparse
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.serving.measures import STALLED_BODIES, Player, Subject
from tests.services.site import MANAGE, Site, wait_for

RELEASE = "3ed49f6"


def check_out_release(folder):
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(MANAGE).parent)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def start(stack, folder, checkout):
    site = Site(folder, (sys.executable, "manage.py"), cwd=checkout, from_nothing=True)
    stack.enter_context(site)
    wait_for(lambda: site.health()["days_scheduled"] == 14, "the schedule")
    # The first jobs would compete for the cores.
    worker = site.child("worker")
    wait_for(lambda: worker.cpu_percent(1) < 5, "the worker's first jobs to end", 300)
    return Subject(site)


def compare(name, target, subjects, rounds, measure):
    """Print one row, and return its name if it misses. The two sites take turns."""
    pairs = [tuple(map(measure, subjects)) for _ in range(rounds)]
    old, new = (1000 * median(figures) for figures in zip(*pairs, strict=True))
    ratio = median(ours / theirs for theirs, ours in pairs)
    print(f"{name:42}{old:10.2f}{new:10.2f}{ratio:8.0%}{target:8.0%}", flush=True)
    return [name] if ratio > target else []


def run(subjects, options):
    def cpu(name, action):
        for subject in subjects:
            subject.cpu_of(action, 20)
        return compare(
            name, 0.65, subjects, options.rounds, lambda one: one.cpu_of(action, options.requests)
        )

    print(f"{'Milliseconds':42}{'1.0.0':>10}{'Now':>10}{'Ratio':>8}{'Target':>8}")
    rush = "Worst press, 20 sign-ups and 6 searches"
    missed = compare(rush, 0.20, subjects, options.rushes, Subject.worst_press_in_a_rush)
    missed += cpu("CPU, signed-in front page before Play", Player.open_front_page)
    for subject in subjects:
        for account in subject.accounts:
            account.begin()
    missed += cpu("CPU, signed-in press", Player.press_next)
    missed += cpu("CPU, signed-in front page in play", Player.open_front_page)
    with ThreadPoolExecutor() as pool:
        stalls = list(pool.map(Subject.behind_stalled_bodies, subjects))
    for name, (press, closed) in zip(("1.0.0", "Now"), stalls, strict=True):
        print(
            f"{name}, behind {STALLED_BODIES} stalled bodies:",
            f"a press took {1000 * press:.0f} ms;" if press else "no press in 5 s;",
            f"all closed after {closed:.1f} s." if closed else "not closed.",
        )
    return missed + ([] if all(stalls[1]) else ["Stalled bodies"])


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.serving")
    parser.add_argument("--baseline", type=Path, help=f"Default: commit {RELEASE}, from git.")
    parser.add_argument("--rushes", type=int, default=2, help="Up to 9, within the rate limits.")
    parser.add_argument("--rounds", type=int, default=5, help="Each figure is their median.")
    parser.add_argument("--requests", type=int, default=150, help="In each round.")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        baseline = (options.baseline or check_out_release(folder / "release")).resolve()
        with ThreadPoolExecutor() as pool:
            old = pool.submit(start, stack, folder / "old", baseline)
            new = pool.submit(start, stack, folder / "new", Path(MANAGE).parent)
        missed = run([old.result(), new.result()], options)
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else None)


if __name__ == "__main__":
    main()
