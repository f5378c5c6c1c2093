"""A curator is never shown a board for free, and never loses a rank without being shown one."""

import pytest

from puzzles.daily import schedule
from puzzles.desk.tags import thumbnail
from puzzles.models import Puzzle
from puzzles.models.candidates import Batch
from puzzles.play import attempts
from tests.desk import Desk, ahead, make_chosen, url
from tests.factories import NOON, TODAY, at, days_ago, make_daily, make_player, make_puzzle, play

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock"), pytest.mark.one_database]

PAGES = {
    "front page": lambda scheduled, spare: ("/admin/", scheduled),
    "calendar": lambda scheduled, spare: (url("daily_changelist"), scheduled),
    "day": lambda scheduled, spare: (url("day", ahead(1)), scheduled),
    "suggestions": lambda scheduled, spare: (url("day", ahead(2)), spare),
    "library": lambda scheduled, spare: (url("puzzle_changelist"), scheduled),
    "candidates": lambda scheduled, spare: (url("batch_changelist") + "?show=all", spare),
    "plan": lambda scheduled, spare: (url("fill"), spare),
    "editor": lambda scheduled, spare: (url("puzzle_change", scheduled.pk), scheduled),
}


def shows(page, puzzle):
    spellings = (thumbnail(puzzle), puzzle.rows, puzzle.rows.replace("/", "\n"))
    return any(spelling in page for spelling in spellings)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_warns_first_and_records_exactly_the_boards_that_it_shows(name):
    today, scheduled, spare = make_daily().puzzle, make_chosen(ahead(1)).puzzle, make_puzzle()
    Puzzle.objects.filter(pk=spare.pk).update(batch=Batch.objects.create(wanted=1, made=1))
    address, subject = PAGES[name](scheduled, spare)
    desk, puzzles = Desk(), (today, scheduled, spare)

    hidden = desk.client.get(address).text
    assert "not be ranked" in hidden
    assert not any(shows(hidden, puzzle) for puzzle in puzzles)
    assert not desk.previewed

    desk.post("boards", show="yes", next=address)
    page = desk.client.get(address).text
    assert shows(page, subject)
    assert not shows(page, today)
    assert desk.previewed == {puzzle.key for puzzle in puzzles if shows(page, puzzle)}


def test_a_curator_is_unranked_on_what_they_saw_and_ranked_on_the_rest(clock):
    seen, unseen = make_chosen(ahead(1)), make_chosen(ahead(2))
    desk = Desk()
    desk.get("daily_changelist")
    desk.post("puzzle_test", seen.puzzle_id)
    results = [play(desk.player, schedule.todays_daily(at(one.date))) for one in (seen, unseen)]
    assert [(attempt.previewed, attempt.ranked) for attempt in results] == [
        (True, False),
        (False, True),
    ]


def test_an_open_dailys_board_and_heat_map_wait_for_the_curators_own_attempt():
    daily = make_daily()
    play(make_player(), daily)
    desk = Desk(shows_boards=True)
    for page in (desk.get("day", TODAY).text, desk.get("puzzle_change", daily.puzzle_id).text):
        assert 'aria-label="6 by 6 board, hidden"' in page
        assert 'class="heat"' not in page
        assert "pressed first" not in page
    assert play(desk.player, daily).ranked
    assert 'class="heat"' in desk.get("day", TODAY).text
    desk.post("puzzle_reveal", daily.puzzle_id)
    assert desk.player.attempts.get().ranked
    assert not desk.previewed


@pytest.mark.parametrize("look", ["puzzle_reveal", "puzzle_test"])
def test_looking_in_the_middle_of_an_attempt_costs_its_rank(look):
    daily, desk = make_daily(), Desk()
    attempts.start_daily(desk.player, daily, NOON)
    desk.post(look, daily.puzzle_id)
    assert shows(desk.get("day", TODAY).text, daily.puzzle)
    assert not play(desk.player, daily).ranked


def test_a_closed_day_is_shown_at_no_cost():
    closed, desk = make_daily(days_ago(2)).puzzle, Desk()
    assert shows(desk.get("daily_changelist").text, closed)
    assert not desk.previewed
