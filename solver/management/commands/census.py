import json
import re
from argparse import ArgumentParser
from typing import Any

from rich.console import Console
from rich.progress import Progress

from solver import BoardError, Geometry
from solver.census import census
from solver.formats.rows import quoted
from solver.management.base import SolverCommand
from solver.reports import describe_census

_SIZE = re.compile(r"\s*([0-9]{1,9})\s*[x×]\s*([0-9]{1,9})\s*", re.IGNORECASE)


class Command(SolverCommand):
    help = "Count all the boards of one size by par."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("size", metavar="WxH", help="width and height, such as 5x5")
        parser.add_argument("--wrap", action="store_true", help="join opposite edges")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        size = _SIZE.fullmatch(options["size"])
        if size is None:
            raise BoardError(f"Write the size as WxH, such as 5x5, not {quoted(options['size'])}.")
        geometry = Geometry(int(size[1]), int(size[2]), wrap=options["wrap"])
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            task = progress.add_task("Counting boards", total=None)
            counted = census(
                geometry,
                lambda done, total: progress.update(
                    task, completed=done, total=total, refresh=True
                ),
            )
        if options["json"]:
            self.stdout.write(json.dumps(counted.as_json()))
        else:
            self.stdout.write("\n".join(describe_census(geometry, counted)))
