import re
from pathlib import Path

import pytest
from django.core.management import load_command_class

MANUAL = (Path(__file__).parents[2] / "docs/programmers/solver.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["solve", "census"])
def test_every_option_is_documented(name):
    usage = load_command_class("solver", name).create_parser("tokenflip", name).format_help()
    options = set(re.findall(r"--[a-z-]+", usage)) - {"--help"}
    assert "--json" in options
    assert [option for option in options if option not in MANUAL] == []
