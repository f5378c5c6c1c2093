"""What a run says on a computer that lacks a program."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests import requirements


def test_a_parallel_run_ends_with_what_was_not_tested_and_how_to_install_it(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-n", "1", "tests/browser/test_page_weight.py"],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"PATH": str(tmp_path), "CI": ""},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout
    assert re.fullmatch(
        r"Not tested: pages in a browser, .*Redis.* \(\d+ skipped\)\. "
        r"To test everything, run: sudo apt install chromium .*redis-server.*",
        done.stdout.splitlines()[-1],
    )
    assert "SKIPPED" not in done.stdout


def test_other_skips_bring_no_advice():
    assert requirements.not_tested(["This computer has no IPv6."]) is None


def test_in_ci_a_missing_program_fails_the_test(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CI", "true")
    with pytest.raises(pytest.fail.Exception, match="install the chromium package"):
        requirements.program("chromium")
