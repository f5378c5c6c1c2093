"""A full class signs in at once from one address, with rate limits on. Each pupil mistypes once."""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from tests.services.site import Site
from tests.services.visitor import Visitor

PUPILS = 200
TARGET_SECONDS = 60
# A code is far cheaper to check than a password.
TARGET_RATIO = 1
PASSWORD_SIGN_INS = 10


def timed(action, subjects):
    began = time.perf_counter()
    with ThreadPoolExecutor(len(subjects)) as pool:
        results = list(pool.map(action, subjects))
    return time.perf_counter() - began, results


def run(site):
    teacher = Visitor(site)
    teacher.sign_up("teacher")
    made = teacher.post("/api/v1/leagues/", json={"name": "5B", "season": "week", "kind": "class"})
    names = [f"Simulated {number}" for number in range(PUPILS)]
    making, (answer,) = timed(
        lambda league: teacher.post(f"/api/v1/leagues/{league}/pupils/", json={"names": names}),
        [made.json()["id"]],
    )

    def with_a_card(card):
        tablet = Visitor(site)
        tablet.get("/class/")
        tablet.post("/class/", data={"code": "CCCC-CCCC-CCCC"})
        entered = tablet.post("/class/", data={"code": card["code"]})
        return entered.status_code == 302 and tablet.get(entered.headers["Location"]).ok

    def with_a_password(_):
        tablet = Visitor(site)
        tablet.get("/accounts/login/")
        tablet.sign_in("nobody")
        entered = tablet.sign_in("teacher")
        return entered.status_code == 302 and tablet.get(entered.headers["Location"]).ok

    seconds, got_in = timed(with_a_card, answer.json()["results"])
    baseline, also_in = timed(with_a_password, range(PASSWORD_SIGN_INS))
    ratio = (seconds / PUPILS) / (baseline / PASSWORD_SIGN_INS)
    print(f"Making {PUPILS} pupils took {making:.1f} s.")
    print(f"{sum(got_in)} of {PUPILS} reached the class in {seconds:.1f} s ({TARGET_SECONDS} s).")
    print(f"Each took {ratio:.2f} times as long as with a password ({TARGET_RATIO}).")
    return all(got_in + also_in) and seconds <= TARGET_SECONDS and ratio <= TARGET_RATIO


def main():
    with tempfile.TemporaryDirectory() as folder, Site(folder).web_alone() as site:
        is_met = run(site)
    sys.exit(None if is_met else "Missed a target.")


if __name__ == "__main__":
    main()
