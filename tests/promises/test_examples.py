"""The manual's examples, read from its pages and run.

Those that need servers are in tests/services: `make run`, the proxies' settings and scaling out.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class

from puzzles.accounts import tokens
from tests.factories import NOON, PASSWORD, make_player
from tests.promises import snapshot
from tests.services.site import Site

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)
API = (ROOT / "docs/programmers/api.md").read_text()


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def block_with(words, language):
    return next(block for block in blocks(language) if words in block)


def shell(script, folder):
    """Run as a reader would, with `tokenflip` both on the PATH and in `.venv`."""
    (folder / ".venv").symlink_to(sys.prefix)
    path = os.pathsep.join([f"{sys.prefix}/bin", os.environ["PATH"]])
    done = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script],
        cwd=folder,
        env=Site(folder, HOME=str(folder), PATH=path).environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_python_examples_run_and_give_the_values_in_their_comments():
    examples = [block for block in blocks("python") if "SITE TOKEN" not in block]
    assert examples
    for example in examples:
        exec(re.sub(r"(?m)^(.+)  # ([(\[\d].*)$", r"assert \1 == \2", example), {})


def test_a_transcript_is_what_its_command_prints(tmp_path_factory):
    assert blocks("console")
    for transcript in blocks("console"):
        command, printed = transcript.removeprefix("$ ").split("\n", 1)
        assert shell(command, tmp_path_factory.mktemp("console")) == printed


def test_the_readmes_solver_commands(tmp_path):
    printed = shell(block_with("tokenflip census", "sh"), tmp_path)
    assert "3 presses" in printed
    assert "8,388,608" in printed


def test_the_demo_site_is_filled(tmp_path):
    filling, _ = block_with("tokenflip simulate", "sh").split("tokenflip serve")
    # The manual's weeks of play take a quarter of a minute to simulate.
    filling = re.sub(r"--days \d+", "--days 2", filling)
    count = "tokenflip shell --verbosity 0 --command 'print(Player.objects.count())'"
    assert shell(filling + count, tmp_path).split()[-1] == re.search(r"players (\d+)", filling)[1]


def command_lines():
    scripts = "".join(blocks("sh") + blocks("console"))
    in_scripts = re.findall(r"(?m)(?:^|[ /])tokenflip ([a-z].*)", scripts)
    in_sentences = re.findall(r"`tokenflip (\w[^`\[]*)`", MANUAL)
    return sorted({line.split("#")[0].strip() for line in in_scripts + in_sentences})


@pytest.mark.parametrize("line", command_lines())
def test_every_command_line_is_understood(line):
    name, *arguments = shlex.split(line)
    parser = load_command_class(get_commands()[name], name).create_parser("tokenflip", name)
    if arguments:
        assert parser.parse_args(arguments)


@pytest.mark.one_database
def test_the_http_script_plays_a_practice_board(live_server, transactional_db):
    script = block_with("SITE TOKEN", "python")
    assert script == (ROOT / "templates/api/play_practice.py").read_text()
    _, token = tokens.create(make_player(), "script", PASSWORD, NOON)
    played = subprocess.check_output([sys.executable, "-c", script, live_server.url, token])
    assert played.decode() == "solved in 6\n"


def test_every_route_in_the_tables_is_served():
    def plain(path):
        return re.sub(r"{\w+}", "{}", path)

    paths = snapshot.current()["paths"]
    served = [(method.upper(), plain(path)) for path in paths for method in paths[path]]
    cells = re.findall(r"(?m)^\| (`(?:GET|POST|DELETE).*?) \|", API)
    # A cell may give several routes, and shorten the later ones to their endings.
    named = re.findall(r"`(?:([A-Z]+) )?([\w{}/-]+/)`", " ".join(cells))
    assert len(named) > 30
    for wanted, ending in named:
        assert any(
            path.endswith(f"/{plain(ending)}") and wanted in ("", method) for method, path in served
        ), f"{wanted} {ending}"


@pytest.mark.django_db(transaction=True)
def test_the_health_report_has_the_fields_shown(client):
    shown = json.loads(block_with("days_scheduled", "json"))
    assert client.get("/healthz").json().keys() >= shown.keys()
