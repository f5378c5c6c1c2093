from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from solver.management.base import TerminalCommand
from tokenflip_site import data_folder, database
from tokenflip_site.metrics import folder as metrics_folder
from tokenflip_site.serving import network, processes, static_files
from tokenflip_site.serving.supervisor import Supervisor, run_apart


class Command(TerminalCommand):
    help = "Run the web server alone, on a database that is already migrated."

    def add_arguments(self, parser: ArgumentParser) -> None:
        processes.add_web_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        processes.check_web_arguments(host, port, workers)
        run_apart(database.require_migrated, static_files.collect_if_changed)
        web = processes.web_server(host, port, workers)
        with (
            data_folder.running(settings.DATA_DIR),
            metrics_folder.kept_for(host, port),
            Supervisor([web]) as supervisor,
        ):
            if processes.wait_until_serving(supervisor, web, host, port):
                self.stdout.write(
                    f"The web server is at {network.urls(host, port)[0]} Ctrl-C stops it."
                )
                self.stdout.flush()
                supervisor.run()
