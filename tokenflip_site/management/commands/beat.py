from typing import Any

from django.conf import settings

from solver.management.base import TerminalCommand
from tokenflip_site import data_folder, database
from tokenflip_site.serving import processes
from tokenflip_site.serving.supervisor import Supervisor, run_apart


class Command(TerminalCommand):
    help = "Run Celery beat alone, which queues the periodic jobs. A site needs one."

    def handle(self, *args: Any, **options: Any) -> None:
        run_apart(database.require_migrated)
        with data_folder.running(settings.DATA_DIR), Supervisor([processes.beat()]) as supervisor:
            self.stdout.write("Beat has started. Ctrl-C stops it.")
            self.stdout.flush()
            supervisor.run()
