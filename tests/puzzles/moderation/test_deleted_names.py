import pytest
from django.contrib.admin.models import LogEntry

from puzzles.accounts import lifecycle
from puzzles.moderation import verdicts
from tests.factories import NOON, make_daily, make_player, play

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_the_log_loses_a_deleted_accounts_name_and_keeps_everyone_elses():
    moderator, daily = make_player("root", is_superuser=True), make_daily()
    players = [make_player("ada"), make_player("grace")]
    verdicts.strike(moderator, [play(player, daily).pk for player in players], "Too fast", NOON)
    verdicts.hide(moderator, [player.pk for player in players], "A bot")
    lifecycle.delete_account(players[0], NOON)
    assert set(LogEntry.objects.values_list("object_repr", flat=True)) == {
        "A deleted account",
        "A deleted account’s result",
        "grace",
        f"grace on {daily}",
    }
