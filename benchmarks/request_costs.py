"""What do the busiest requests cost, and do they cost more in another language?

    python -m benchmarks.request_costs [--database postgresql]

The exit status is 1 if a figure misses its target.
"""

import argparse
import sys
from contextlib import ExitStack

from benchmarks.divisions import on_a_new_site
from tests.services.servers import Postgres

# CPU, as a multiple of that of a DRF view that reads and writes one row.
MOST_TIMES_THE_BASELINE = {"winning press": 2.0, "result": 6.5}
MOST_TIMES_ENGLISH = {"press": 1.1, "front page": 1.1}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    with ExitStack() as stack:
        on_postgres = parser.parse_args().database == "postgresql"
        server = stack.enter_context(Postgres()) if on_postgres else None
        others = on_a_new_site(
            server,
            "measure()",
            "request_costs_site",
            DJANGO_SETTINGS_MODULE="benchmarks.load.settings",
        )
    english, met = others.pop("en"), True
    print(f"{'CPU':14}{'ms':>6}{'÷ baseline':>12}", *(f"{code:>5} ÷ en" for code in others))
    for name, cost in english.items():
        multiple = cost / english["baseline"]
        ratios = [costs[name] / cost for costs in others.values()]
        print(f"{name:14}{cost:6.2f}{multiple:12.2f}", *(f"{ratio:10.2f}" for ratio in ratios))
        met &= multiple <= MOST_TIMES_THE_BASELINE.get(name, multiple)
        met &= max(ratios) <= MOST_TIMES_ENGLISH.get(name, max(ratios))
    sys.exit(not met)


if __name__ == "__main__":
    main()
