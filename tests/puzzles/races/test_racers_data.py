"""Results through a guest's merge, deletion, the download and every kind of pruning."""

from datetime import timedelta

import pytest

from puzzles.accounts import guest_preview, guests, idle_guests, lifecycle, personal_data
from puzzles.models import Attempt, Puzzle
from puzzles.models.races import Race, Racer
from puzzles.models.runs import Run
from puzzles.play import attempts, practice
from puzzles.races import hosting, joining, pruning, results, standings
from puzzles.runs import pruning as run_pruning
from tests.factories import NOON, make_player
from tests.race_factories import GO, after, current_attempt, make_race, play_boards, seat_guests

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
NEXT_YEAR = NOON + timedelta(days=366)


@pytest.fixture
def race():
    race = make_race(make_player("host"), boards=4, name="7B")
    hosting.start(race.host, race, NOON)
    return race


def lanes(race):
    return {racer.nickname: racer.lane for _, racer in standings.of(race, after(500))}


def prune_everything(now):
    run_pruning.prune(now)
    idle_guests.remove_some(now)
    pruning.prune(now)
    practice.discard_unplayed(now)


def test_a_guest_who_signs_in_mid_race_plays_on(race):
    (guest,), ada = seat_guests(race, "Speedy"), make_player()
    play_boards(guest, race, GO, 0)
    assert "1 race or challenge is added." in guest_preview.effects_of_merge(guest, ada, GO).adds
    guests.merge(guest, ada, GO)
    play_boards(ada, race, GO, 1)
    assert lanes(race) == {"Speedy": [100, 80]}


@pytest.mark.parametrize(("presses", "kept"), [([], {"Speedy": [100, 0]}), ([0], {"ada": [0]})])
def test_of_two_seats_in_one_race_the_accounts_stays_unless_it_is_untouched(race, presses, kept):
    (guest,), ada = seat_guests(race, "Speedy"), make_player()
    joining.join(ada, race, "", NOON)
    attempts.add_presses(ada, current_attempt(ada, race, GO).pk, 0, presses, GO)
    play_boards(guest, race, GO, 0)
    costs = guest_preview.effects_of_merge(guest, ada, GO).costs
    assert costs == ["Your account is already in “7B”, so Speedy leaves its table."] * len(presses)
    guests.merge(guest, ada, GO)
    play_boards(ada, race, GO, None)
    assert lanes(race) == kept
    assert ada.runs.filter(ended_at=None).count() == 1


def test_signing_in_neither_undoes_a_removal_nor_ranks_whoever_chose_the_boards():
    race, ada = make_race(make_player("host"), hand_picked=True), make_player()
    removed, scout = seat_guests(race, "Rude", "Scout")
    hosting.remove(race.host, race, NOON, joining.seat_of(removed, race).pk)
    assert "loses its rank" in guest_preview.effects_of_merge(scout, race.host, NOON).costs[0]
    guests.merge(removed, ada, NOON)
    guests.merge(scout, race.host, NOON)
    assert joining.seat_of(ada, race).removed_at == NOON
    assert not joining.seat_of(race.host, race).is_ranked


def test_a_deleted_account_leaves_the_table_and_a_race_outlives_its_host(race):
    lobby, ada = make_race(race.host), make_player()
    (guest,) = seat_guests(race, "Bo")
    joining.join(guest, lobby, "Bo", NOON)
    joining.join(ada, race, "", NOON)
    play_boards(ada, race, GO, 0)
    lifecycle.delete_account(ada, GO)
    lifecycle.delete_account(race.host, GO)
    play_boards(guest, race, GO, 0)
    assert (lanes(race), race.host) == ({"Bo": [100]}, None)
    assert (Race.objects.get(), guest.runs.count()) == (race, 1)


def test_the_download_has_a_players_own_part_and_nobody_elses(race):
    seat_guests(race, "Somebody")
    joining.join(race.host, race, "Miss", NOON)
    play_boards(race.host, race, after(3), 0)
    data = personal_data.collect(race.host, after(3))
    (hosted,), (joined,) = data["races_hosted"], data["races_joined"]
    assert (hosted["code"], joined["name"], joined["nickname"]) == (race.code, "7B", "Miss")
    solution = race.boards.first().puzzle.solution
    assert joined["boards"] == [
        {"points": 100, "presses": solution, "moves": 4, "elapsed_ms": 3000}
    ]
    assert "Somebody" not in str(data)


def test_pruning_leaves_the_results_whole(race):
    ada, bo, stuck, idle = seat_guests(race, "Ada", "Bo", "Stuck", "Idle")
    current_attempt(idle, race, GO)
    play_boards(ada, race, GO, 0, 1)
    play_boards(bo, race, GO, None)
    attempts.add_presses(stuck, current_attempt(stuck, race, GO).pk, 0, [0], GO)

    def looking_back():
        return results.csv_rows(race, NEXT_YEAR), results.boards_of(None, race, NEXT_YEAR)

    before = looking_back()
    prune_everything(NEXT_YEAR)
    assert not Attempt.objects.exists()
    assert looking_back() == before


def test_an_old_lobby_goes_and_so_does_a_race_whose_people_have_all_gone(race):
    lobby, ada = make_race(make_player("other")), make_player()
    for each in (race, lobby):
        joining.join(ada, each, "", NOON)
    lifecycle.delete_account(race.host, NOON)
    prune_everything(NOON + timedelta(days=29))
    assert Race.objects.count() == 2
    prune_everything(NEXT_YEAR)
    assert (Race.objects.get(), Run.objects.count()) == (race, 1)
    lifecycle.delete_account(ada, NEXT_YEAR)
    prune_everything(NEXT_YEAR)
    assert (Race.objects.count(), Racer.objects.count(), Puzzle.objects.count()) == (0, 0, 0)
