from datetime import timedelta

import pytest

from puzzles.accounts import guest_preview, guests, idle_guests, lifecycle
from puzzles.models.training import Encounter, PlayerRating, PoolBoard
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.training import dealing, record
from puzzles.training.player_data import PLAYER_DATA
from tests.factories import NOON, make_player, wrong_cell
from tests.puzzles.training.training import deal, finish, train


@pytest.fixture
def guest(db):
    return Player.objects.create_guest()


@pytest.fixture
def account(db):
    return make_player()


def test_an_account_with_no_rating_takes_the_guests_with_its_open_board(guest, account):
    train(guest, 0, 1)
    begun, earned = deal(guest), record.standing_of(guest, NOON)
    deal(account)
    effects = guest_preview.effects_of_merge(guest, account, NOON)
    assert f"The training rating of {earned.rating:,} becomes yours." in effects.adds

    guests.merge(guest, account, NOON)

    assert record.standing_of(account, NOON) == earned
    assert record.results_of(account).count() == 2
    assert deal(account) == begun
    assert account.attempts.filter(kind="rated").count() == 3


def test_an_account_with_a_rating_keeps_its_own(guest, account):
    train(account, 0)
    PoolBoard.objects.update(rating=1400)
    shared, _ = train(guest, None, None)
    assert shared.puzzle.attempts.count() == 2
    begun, own = deal(guest), record.standing_of(account, NOON)
    (cost,) = guest_preview.effects_of_merge(guest, account, NOON).costs
    assert f"You keep your own, {own.rating:,}." in cost

    guests.merge(guest, account, NOON)
    attempts.give_up(account, begun.pk, NOON)

    assert record.standing_of(account, NOON) == own
    assert record.results_of(account).count() == 1
    assert account.attempts.filter(kind="practice").count() == 3
    assert account.encounters.count() == 3


@pytest.mark.parametrize("has_pressed", [False, True])
def test_of_two_first_boards_an_untouched_one_gives_way(guest, account, has_pressed):
    own, brought = deal(account), deal(guest)
    if has_pressed:
        attempts.add_presses(account, own.pk, 0, [wrong_cell(own.puzzle)], NOON)
    guests.merge(guest, account, NOON)
    assert dealing.unfinished(account) == (own if has_pressed else brought)


def test_departed_players_leave_only_the_calibrated_boards(guest, account):
    train(guest, 0)
    train(account, 0)
    lifecycle.delete_account(account, NOON)
    assert idle_guests.remove_some(NOON + timedelta(days=366)) == 1
    assert (PlayerRating.objects.count(), Encounter.objects.count()) == (0, 0)
    assert sum(PoolBoard.objects.values_list("played", flat=True)) == 2


def test_the_download_holds_the_rating_and_each_result(account):
    attempt = finish(deal(account), 1)
    download = PLAYER_DATA.download(account)
    (result,) = download["training"]
    assert (result["attempt"], result["outcome"]) == (attempt.pk, 0.5)
    assert download["rating"]["rating"] == result["rating_after"] != result["rating_before"]
