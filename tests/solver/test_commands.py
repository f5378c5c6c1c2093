import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from solver import Board, solve
from solver.certificates import Certificate, check
from solver.geometry import mask_of
from tests.solver.strategies import SAMPLE, all_black
from tests.terminal import refusal

MANAGE = Path(__file__).parents[2] / "manage.py"


@pytest.fixture
def tokenflip(tmp_path):
    def run(*arguments, stdin=b"", **variables):
        environment = os.environ | {"TOKENFLIP_DATA_DIR": str(tmp_path / "data")} | variables
        command = [sys.executable, MANAGE, *arguments]
        return subprocess.run(
            command, input=stdin, capture_output=True, cwd=tmp_path, env=environment
        )

    return run


@pytest.fixture
def solved(tmp_path, capsys):
    def run(text, *arguments):
        (tmp_path / "boards.txt").write_text(text)
        call_command("solve", str(tmp_path / "boards.txt"), *arguments)
        return capsys.readouterr().out

    return run


def test_solve_prints_one_object_a_line_and_writes_nothing(tokenflip, tmp_path):
    done = tokenflip("solve", "--json", stdin=f"Two\n{SAMPLE}\nbw\n".encode("utf-16"))
    assert done.returncode == 0
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        solve(SAMPLE).as_json(),
        solve(Board.parse("bw")).as_json(),
    ]
    assert b"Line 1 was skipped" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_plain_output_draws_the_board_and_lists_the_presses(solved):
    assert solved(str(SAMPLE)).splitlines()[1:] == [
        "    1  2  3  4",
        " 1  w  b [b] b",
        " 2  w  b  b  w",
        " 3  b [b] w  w",
        " 4  w  w [b] b",
        "3 presses turn it all white (proven shortest of 16 solutions).",
        "Press (column, row): (3,1), (2,3), (3,4)",
    ]


@pytest.mark.parametrize(
    ("text", "arguments", "said"),
    [
        ("bw", [], "Witness (column, row): (1,1), (2,1)"),
        ("bw", ["--goal", "either", "--verify"], "checker accepts"),
        ("bb/bb", ["--goal", "either"], "Already all black"),
        ("#OOO/#OO#/OO##/##OO", ["--black", "O"], "(3,1), (2,3), (3,4)"),
        ("bbb/bww/bww", ["--wrap"], "1 press turns"),
        (str(SAMPLE), ["--method", "bfs"], "States visited by bfs: 137"),
        (str(all_black(20)), ["--wrap", "--verify"], "not proven shortest"),
        ("b/w/b\nbb/ww", [], "Board 2: 2×2"),
    ],
)
def test_options(solved, text, arguments, said):
    assert said in solved(text, *arguments)


def test_a_printed_certificate_can_be_checked(solved):
    printed = json.loads(solved(str(SAMPLE), "--json", "--verify"))["certificate"]
    assert printed["solution"] == [2, 9, 14]
    sets = (
        tuple(map(mask_of, printed[name])) for name in ("quiet_patterns", "independent_presses")
    )
    check(SAMPLE, Certificate(mask_of(printed["solution"]), *sets))


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["solve", "-"], b"bw/ww\n\nwbbb\nwbb\nbbww", "Line 4: Row 2 has 3 cells"),
        (["solve", "missing.txt"], b"", "No such file"),
        (["solve", "--method", "dfs"], b"", "invalid choice"),
        (["solve", "--method", "bfs", "--budget", "5"], str(SAMPLE).encode(), "gf2"),
        pytest.param(["solve"], b"b" * 4_100_000, "1,000,000 characters", id="too long"),
        (["solve", "--shape", "bishop"], b"", "knight"),
        (["solve", "--encoding", "klingon"], b"bw", "no text encoding named 'klingon'"),
        (["census", "five"], b"", "WxH"),
        (["census", "33x2"], b"", "not 33"),
    ],
)
def test_bad_input_is_status_2_and_one_line(capsys, monkeypatch, arguments, stdin, cause):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
    line = refusal(capsys, *arguments)
    assert cause in line
    assert "CommandError" not in line


def test_a_real_process_refuses_with_the_sentence_alone(tokenflip):
    done = tokenflip("solve", stdin=b"bw/w")
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.splitlines() == [b"Line 1: Row 2 has 1 cell, but row 1 has 2."]


def test_a_named_shape_is_for_boards_that_state_none(solved):
    text = '{"board": "bww/wwb/wbw"}\n{"board": "bww/wbw/www", "shape": "diagonal"}'
    printed = solved(text, "--shape", "knight", "--json")
    assert [json.loads(line)["cells"] for line in printed.splitlines()] == [[0], [0]]
    assert solved(printed, "--json") == printed
    assert "3×3 with the knight shape" in solved("bww/wwb/wbw", "--shape", "knight")


def test_an_explanation_is_a_shortest_solution_with_reasons(solved):
    text = f"{SAMPLE}\nbw\n"
    first, unsolvable = map(json.loads, solved(text, "--explain", "--json").splitlines())
    explanation = first["explanation"]
    cells = [step["cell"] for step in explanation["steps"] if step["cell"] is not None]
    assert (len(cells), SAMPLE.press(*cells).is_solved) == (3, True)
    assert {"technique", "guesses", "effort"} <= explanation.keys()
    assert unsolvable["explanation"] is None
    words = " ".join(solved(text, "--explain").split())
    assert [step["reason"] for step in explanation["steps"] if step["reason"] not in words] == []
    assert "explanation" not in solved(text, "--json")


def test_an_encoding_can_be_named(tmp_path, capsys):
    (tmp_path / "in.txt").write_bytes("Углы\n#.\n..\n".encode("cp1251"))
    call_command("solve", tmp_path / "in.txt", "--encoding", "cp1251")
    assert "Line 1 was skipped: 'Углы'" in capsys.readouterr().out


def test_census_as_json(capsys):
    call_command("census", "3x3", "--wrap", "--json")
    assert json.loads(capsys.readouterr().out) == {
        "boards": 512,
        "solvable": 32,
        "by_length": [1, 9, 15, 7],
        "longest": 3,
    }


@pytest.mark.parametrize(
    ("size", "said"),
    [
        ("4x4", ["4,096 are solvable (1 in 16, 6.25%)", "  5   1,440  " + "█" * 40, "of par 7"]),
        ("9×9", ["2^73 are solvable (1 in 256", "left out"]),
        ("31X31", ["(all)", "480–499", "of par 961"]),
    ],
)
def test_census_as_a_chart(capsys, size, said):
    call_command("census", size)
    printed = capsys.readouterr().out
    assert [phrase for phrase in said if phrase not in printed] == []


def test_census_shows_progress_on_a_terminal_only(tokenflip):
    assert b"Counting boards" in tokenflip("census", "4x4", FORCE_COLOR="1", TERM="xterm").stderr
    piped = tokenflip("census", "4x4", FORCE_COLOR="", PYTHONIOENCODING="ascii")
    assert (piped.returncode, piped.stderr) == (0, b"")
