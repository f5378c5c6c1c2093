from typing import Any

from puzzles.management.site_command import SiteCommand
from puzzles.models import Attempt
from puzzles.standings import ranking


class Command(SiteCommand):
    help = "Work out every rank, total and streak afresh from the attempts."

    def handle(self, *args: Any, **options: Any) -> None:
        ranking.rebuild()
        ranked = Attempt.objects.filter(ranked=True).count()
        self.stdout.write(f"Rebuilt the standings. Ranked results: {ranked:,}.")
