"""The teacher's grid for 200 simulated pupils and 50 boards, against a class of 20 with 5.

    python -m benchmarks.homework [--database postgresql]

The exit status is 1 if the large grid takes more queries, or more CPU for each cell.
"""

import argparse
import sys
from contextlib import ExitStack

from benchmarks.divisions import on_a_new_site
from tests.services.servers import Postgres

SMALL, LARGE = (20, 5), (200, 50)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    options = parser.parse_args()
    with ExitStack() as stack:
        on_postgres = options.database == "postgresql"
        server = stack.enter_context(Postgres(durable=True)) if on_postgres else None
        small, large = on_a_new_site(server, f"grids({SMALL}, {LARGE})", "homework_site")
    times_the_cells = LARGE[0] * LARGE[1] / (SMALL[0] * SMALL[1])
    met = True
    print(f"{'':<10}{'queries':>12}{'CPU ms':>16}{'ratio':>8}")
    for name, (queries, cost) in large.items():
        few_queries, small_cost = small[name]
        ratio = cost / small_cost
        print(f"{name:<10}{few_queries:>6}{queries:>6}{small_cost:>8.1f}{cost:>8.1f}{ratio:>8.1f}")
        met &= queries == few_queries and ratio <= times_the_cells
    sys.exit(not met)


if __name__ == "__main__":
    main()
