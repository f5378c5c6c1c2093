"""The OpenAPI schema against the running site."""

import json
import re
import subprocess
import sys

import pytest
from django.core.management import call_command

from tests.access.test_routes import routes
from tests.access.world import World
from tests.factories import TODAY
from tests.race_factories import make_race

CHECKS = (
    "not_a_server_error,status_code_conformance,"
    "content_type_conformance,response_schema_conformance"
)


def test_the_schema_is_valid_and_has_every_api_route(tmp_path):
    path = tmp_path / "schema.json"
    call_command("spectacular", validate=True, fail_on_warn=True, format="openapi-json", file=path)
    described = json.loads(path.read_text())["paths"]
    assert len(described) == sum(name.startswith("api:") for name, _, _ in routes())


@pytest.fixture
def world(transactional_db, clock, settings):
    settings.RATE_LIMITS = False
    return World()


@pytest.mark.one_database
def test_generated_requests_find_no_server_error_and_no_answer_off_the_schema(
    live_server, world, tmp_path
):
    # As a moderator who also owns the attempt and the league, so that requests get past the door.
    player = world.people["player"]
    player.is_staff = player.is_superuser = True
    player.save()
    real = {
        "day": str(TODAY),
        "attempt_id": str(world.attempt.pk),
        "league_id": str(world.league.pk),
        "player_id": world.people["member"].pk,
        "code": world.league.invite_code,
        "run_id": str(world.run.pk),
        "slug": world.pack.slug,
    }
    config = [
        # tests/access/test_routes.py tries other methods, and these would only get a 405.
        "[phases.coverage]",
        "unexpected-methods = []",
        "[parameters]",
        *(f'"path.{key}" = {json.dumps(value)}' for key, value in real.items()),
        "[[operations]]",
        'include-path-regex = "^/api/v1/races/"',
        f'parameters = {{ "path.code" = "{make_race(player).code}" }}',
    ]
    (tmp_path / "schemathesis.toml").write_text("\n".join(config))
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{live_server.url}/api/schema/"),
            *("--header", f"Authorization: Bearer {world.secret}", "--checks", CHECKS),
            *("--seed", "1", "--max-examples", "15", "--phases", "coverage,fuzzing"),
            *("--generation-database", "none", "--suppress-health-check", "all", "--no-color"),
            # Deleting the league would turn every later request about it into a 404.
            *("--exclude-name", "DELETE /api/v1/leagues/{league_id}/"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert int(re.search(r"(\d+) generated", run.stdout)[1]) > 1000
    assert player.attempts.count() > 1, "no request got as far as starting an attempt"
