"""Rest days are earned from the upgrade on, so no streak of 1.1.0 changes or comes back."""

from datetime import date, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, transaction

from puzzles.players.models import Player
from puzzles.standings import ranking
from puzzles.standings.streaks import Streaks, streaks_of
from tests.backups.make_release_fixture import RELEASES, SECRET_KEY
from tests.backups.sample_site import NOW
from tests.factories import TODAY, at, days_ago, make_daily, make_player, play
from tokenflip_site.backups import archive, saving, tables
from tokenflip_site.backups.schema import Schema, scratch_database

STORED = RELEASES / "1.1.0.backup"


def copy_of(row, **changes):
    fields = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    del fields["id"]
    return type(row).objects.create(**fields | changes)


def with_a_broken_week(folder):
    """The stored site, still in 1.1.0's tables. Ada solved seven, then missed 30 January."""
    schema, path = Schema.named(archive.verify(STORED).migrations), folder / "longer.backup"
    with scratch_database(folder / "old.sqlite3"):
        schema.build()
        models = schema.models()
        with transaction.atomic():
            tables.load(models, archive.contents(STORED))
        solve = models["puzzles_attempt"].objects.get(
            player__username="ada", daily__date=TODAY, kind="first"
        )
        for day in range(23, 31):
            puzzle = copy_of(solve.puzzle, key=f"old{day}")
            changes = {"puzzle_id": puzzle.pk, "key": puzzle.key, "number": 100 + day}
            daily = copy_of(solve.daily, date=date(2027, 1, day), **changes)
            if day < 30:
                copy_of(solve, puzzle_id=puzzle.pk, daily_id=daily.pk)
        models["puzzles_streak"].objects.filter(player=solve.player_id).update(best=7)
        saving.back_up(path, NOW)
    return path


@pytest.mark.one_database
def test_an_old_streak_stays_broken_and_the_current_one_goes_on_to_earn(
    transactional_db, settings, clock, tmp_path
):
    settings.SECRET_KEY = SECRET_KEY
    clock.move_to(NOW)
    call_command("restore", with_a_broken_week(tmp_path))
    ada = Player.objects.get(username="ada")
    upgraded = {player: streaks_of(player, NOW) for player in Player.objects.all()}
    assert upgraded[ada] == Streaks(current=3, best=7, rest_days=0)

    ranking.rebuild()
    assert {player: streaks_of(player, NOW) for player in upgraded} == upgraded

    for ahead in range(1, 5):
        play(ada, make_daily(day := TODAY + timedelta(days=ahead)))
    assert streaks_of(ada, at(day)) == Streaks(current=7, best=7, rest_days=1)


@pytest.mark.parametrize(("seventh_comes", "held"), [("before", 0), ("after", 1)])
def test_on_the_day_of_the_upgrade_a_seventh_solve_earns_only_after_it(db, seventh_comes, held):
    ada, dailies = make_player(), [make_daily(days_ago(ago)) for ago in range(6, -1, -1)]
    solved = 7 if seventh_comes == "before" else 6
    for daily in dailies[:solved]:
        play(ada, daily)

    migration = import_module("puzzles.migrations.0019_rest_days")
    migration.leave_past_streaks_alone(apps, connection.schema_editor())
    for daily in dailies[solved:]:
        play(ada, daily)
    ranking.rebuild()

    assert streaks_of(ada, at(TODAY)) == Streaks(current=7, best=7, rest_days=held)
