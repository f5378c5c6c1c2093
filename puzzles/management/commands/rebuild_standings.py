from typing import Any

from django.core.management.base import BaseCommand

from puzzles.domain import ranking
from puzzles.models import Attempt


class Command(BaseCommand):
    help = "Work out every rank, total and streak afresh from the attempts."

    def handle(self, *args: Any, **options: Any) -> None:
        ranking.rebuild()
        ranked = Attempt.objects.filter(ranked=True).count()
        self.stdout.write(f"Rebuilt the standings. Ranked results: {ranked:,}.")
