import io
import os
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandError, CommandParser

from solver.errors import SolverError

BAD_INPUT = 2


class TerminalCommand(BaseCommand):
    """A bad argument gets one line, and neither Ctrl-C nor a closed pipe gets a traceback."""

    unprintable = "backslashreplace"

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        if parser.called_from_command_line:
            parser.error = lambda message: _refuse(parser, message)  # type: ignore[method-assign]
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors=self.unprintable)
        try:
            # The reader, such as `head`, has seen enough.
            with suppress(BrokenPipeError):
                super().run_from_argv(argv)
        except KeyboardInterrupt:
            sys.exit(130)
        finally:
            _flush_or_discard()


class SolverCommand(TerminalCommand):
    """Needs no database, and answers bad input with one line and exit status 2."""

    # One character for one, so that a drawing keeps its columns.
    unprintable = "replace"
    requires_system_checks = ()
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except SolverError as error:
            raise CommandError(str(error), returncode=BAD_INPUT) from error


def _refuse(parser: ArgumentParser, message: str) -> NoReturn:
    parser.exit(BAD_INPUT, f"{parser.prog}: {' '.join(message.split())}\n")


def _flush_or_discard() -> None:
    try:
        sys.stdout.flush()
    except BrokenPipeError:
        # Python would flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
