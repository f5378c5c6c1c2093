from argparse import ArgumentParser
from typing import Any

from solver import BudgetExceeded, Result, proofs, solve
from solver.management.board_input import BoardsCommand
from solver.methods import GOALS, METHODS
from solver.reports import describe_explanation, describe_result, explanation_json


class Command(BoardsCommand):
    help = "Find the shortest solution of every board in the input, or prove that there is none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--method", choices=METHODS, default="gf2", help="how to search (default: gf2)")
        add("--goal", choices=GOALS, default="white", help="end all white, or all one colour")
        add("--explain", action="store_true", help="say how a person would find the solution")
        add("--budget", type=int, metavar="STATES", help="how far bfs or combinations may search")
        add("--verify", action="store_true", help="check each proof; with --json, print it too")

    def handle(self, *args: Any, **options: Any) -> None:
        for given in self.inputs(options):
            try:
                result = solve(
                    given.board, options["method"], goal=options["goal"], budget=options["budget"]
                )
            except BudgetExceeded as error:
                raise BudgetExceeded(f"{given.label}{error}") from error
            verified = options["verify"] and result.proven
            if verified:
                proofs.verify(result)
            if options["json"]:
                self.write_json(given, _as_json(result, verified, options["explain"]))
            else:
                lines = describe_result(result, given.notes, verified=verified)
                if options["explain"]:
                    lines += describe_explanation(result)
                self.stdout.write(given.heading + "\n".join(lines))


def _as_json(result: Result, with_certificate: bool, with_explanation: bool) -> dict[str, Any]:
    described = result.as_json()
    if with_certificate and result.solvable:
        described["certificate"] = proofs.certify(result).as_json()
    if with_explanation:
        described["explanation"] = explanation_json(result)
    return described
