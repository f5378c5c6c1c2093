from random import Random
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import timezone
from rich.progress import Progress, TaskID

from puzzles.core.errors import RuleError
from puzzles.demo import simulation
from puzzles.management.site_command import SiteCommand

LIMITS = {"players": 1_000_000, "days": 3650}
MOST_PLAYER_DAYS = 20_000_000


class Command(SiteCommand):
    help = "Fill an empty site with simulated players who have played the days up to today."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, default=200, help="how many (default 200)")
        parser.add_argument("--days", type=int, default=45, help="ending today (default 45)")

    def handle(self, *args: Any, **options: Any) -> None:
        for name, limit in LIMITS.items():
            if not 1 <= options[name] <= limit:
                raise CommandError(f"--{name} must be from 1 to {limit:,}.", returncode=2)
        players, days = options["players"], options["days"]
        if players * days > MOST_PLAYER_DAYS:
            raise CommandError(
                f"--players times --days can be at most {MOST_PLAYER_DAYS:,}.", returncode=2
            )
        # Bars need a terminal. A log gets a line for each tenth of a stage.
        with Progress(disable=not self.stdout.isatty()) as self._bars:
            self._stages: dict[str, TaskID] = {}
            self._last_line = ("", 0)
            try:
                made = simulation.simulate(
                    players, days, timezone.now(), Random(), on_progress=self._show
                )
            except RuleError as error:
                raise CommandError(error.detail, returncode=2) from None
        self.stdout.write(f"Simulated players: {players:,}. Days: {days:,}. Attempts: {made:,}.")

    def _show(self, stage: str, done: int, total: int) -> None:
        if stage not in self._stages:
            self._stages[stage] = self._bars.add_task(stage, total=total)
        self._bars.update(self._stages[stage], completed=done)
        if self._bars.disable and (line := (stage, 10 * done // total)) != self._last_line:
            self._last_line = line
            self.stdout.write(f"{stage}: {done:,} of {total:,}")
            self.stdout.flush()
