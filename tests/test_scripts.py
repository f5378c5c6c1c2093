"""What Biome and TypeScript cannot see for themselves."""

import json
from pathlib import Path

ROOT = Path(__file__).parents[1]
STATIC = ROOT / "tokenflip_site/static"
EXEMPT = {
    ROOT / entry.removeprefix("!")
    for entry in json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
    if entry.startswith("!")
}


def test_every_script_that_is_not_exempt_asks_to_be_type_checked():
    checked = set(STATIC.rglob("*.js")) - EXEMPT
    assert checked
    assert [file for file in checked if not file.read_text().startswith("// @ts-check\n")] == []


def test_an_exemption_goes_with_its_file():
    assert [file for file in EXEMPT if not file.exists()] == []
