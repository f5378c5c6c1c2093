from collections import Counter

import pytest

from puzzles.accounts import guests, lifecycle, personal_data
from puzzles.core import player_hooks
from puzzles.play import attempts
from puzzles.players.models import Player
from tests.factories import NOON, make_daily, make_player


def test_every_model_that_points_at_a_player_has_one_part():
    relations = Player._meta.get_fields(include_hidden=True)
    pointing = {one.related_model for one in relations if one.auto_created and not one.concrete}
    answered_for = Counter(
        model for feature in player_hooks.registered() for model in feature.models
    )
    assert answered_for == {model: 1 for model in pointing if not model._meta.auto_created}


@pytest.mark.django_db
@pytest.mark.usefixtures("clock")
def test_a_new_feature_is_called_at_each_turn_of_a_players_life(monkeypatch):
    calls = []
    new = player_hooks.PlayerData(
        attempt_ended=lambda attempt, now: calls.append(attempt.state),
        merge_guest=lambda guest, account, now: calls.append(f"{guest} to {account}"),
        before_deletion=lambda player, now: calls.append(f"{player} goes"),
        download=lambda player: {"badges": [str(player)]},
    )
    registered = [new, *player_hooks.registered()]
    monkeypatch.setattr(player_hooks, "registered", lambda: registered)
    guest, ada = Player.objects.create_guest(), make_player("ada")

    attempts.give_up(guest, attempts.start_daily(guest, make_daily(), NOON).pk, NOON)
    guests.merge(guest, ada, NOON)
    assert personal_data.collect(ada, NOON)["badges"] == ["ada"]
    lifecycle.delete_account(ada, NOON)
    assert calls == ["given_up", "Guest to ada", "ada goes"]
