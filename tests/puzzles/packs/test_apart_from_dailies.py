from datetime import timedelta
from functools import partial

import pytest
from django.core.management import CommandError, call_command

from puzzles.boards import proving
from puzzles.core.errors import Conflict
from puzzles.daily import schedule
from puzzles.desk import curation, library, planning
from puzzles.models import Daily, Puzzle
from puzzles.packs import editing
from puzzles.races import choosing, hosting
from solver import Board
from tests.desk import ahead
from tests.factories import NOON, TODAY, at, make_daily, make_player, make_puzzle
from tests.pack_factories import make_pack, solve_board
from tests.puzzles.leagues.test_races import at_once

pytestmark = pytest.mark.usefixtures("db", "clock")


def mirrored(puzzle):
    return Board.from_rows([row[::-1] for row in puzzle.rows.split("/")])


def test_a_published_board_cannot_be_scheduled_however_it_is_turned():
    (puzzle,) = make_pack(1).puzzles()
    chosen = curation.assign(make_puzzle(), ahead(1), NOON).puzzle
    for board in (puzzle, make_puzzle(mirrored(puzzle))):
        with pytest.raises(Conflict, match="players have it in a pack"):
            curation.assign(board, ahead(2), NOON)
        with pytest.raises(Conflict, match="players have it in a pack"):
            curation.assign(board, ahead(1), NOON, expected=chosen.pk)
    assert [daily.puzzle for daily in Daily.objects.all()] == [chosen]
    assert not planning.schedulable().exists()


def test_a_board_that_was_raced_stays_apart_after_its_pack_is_withdrawn():
    raced, unseen = (pack := make_pack(2)).puzzles()
    hosting.create(make_player(), choosing.from_pack(pack.slug, NOON, 1), NOON, seconds=None)
    editing.withdraw(pack)
    with pytest.raises(Conflict, match="players have it in a pack"):
        curation.assign(raced, ahead(1), NOON)
    assert curation.assign(unseen, ahead(1), NOON).puzzle == unseen


def test_an_import_gives_no_date_to_a_packs_board(tmp_path):
    (puzzle,) = make_pack(1).puzzles()
    file = tmp_path / "days.csv"
    file.write_text(f"date,board\n{ahead(3)},{mirrored(puzzle)}\n")
    with pytest.raises(CommandError, match="a pack's board"):
        call_command("import_puzzles", file)
    assert not Daily.objects.exists()


def test_a_daily_cannot_be_redrawn_as_a_board_that_only_a_pack_has():
    (puzzle,) = make_pack(1).puzzles()
    Puzzle.objects.update(origin=Puzzle.Origin.PACK)
    assert puzzle.key in schedule.known_keys()
    daily = make_daily(ahead(20), published=False)
    with pytest.raises(Conflict, match="in a pack"):
        library.save(make_player(), daily.puzzle, mirrored(puzzle), NOON)


@pytest.mark.parametrize("fill", [schedule.fill_day, partial(curation.reroll, now=NOON)])
def test_a_board_published_while_the_generator_worked_is_passed_over(monkeypatch, fill):
    (puzzle,) = make_pack(1).puzzles()
    fresh = schedule.generate_puzzle(ahead(1))
    made = iter([proving.proven_puzzle(mirrored(puzzle), Puzzle.Origin.GENERATED), fresh])
    monkeypatch.setattr(schedule, "generate_puzzle", lambda day: next(made))
    assert fill(ahead(1)).key == fresh.key


def test_withdrawing_frees_only_the_boards_that_nobody_played():
    pack = make_pack(2)
    solve_board(make_player(), pack, 1)
    editing.withdraw(pack)
    assert list(planning.schedulable()) == pack.puzzles()[1:]
    assert not planning.ready().exists()


@pytest.mark.parametrize("days_ahead", [0, 5])
def test_a_daily_cannot_be_published_until_it_has_closed(days_ahead):
    day = TODAY + timedelta(days=days_ahead)
    puzzle = make_daily(day, published=not days_ahead).puzzle
    draft = make_pack([make_puzzle(mirrored(puzzle))], published=False)
    for now in (NOON, at(day + timedelta(days=1), 0, 1)):
        with pytest.raises(Conflict, match="which has not closed"):
            editing.publish(draft, now)
    with pytest.raises(Conflict, match="which has not closed"):
        editing.add(make_pack(1), [puzzle], NOON)
    assert editing.publish(draft, at(day + timedelta(days=2)))


def test_a_draft_keeps_an_automatic_puzzle_whose_day_is_cleared():
    puzzle = schedule.fill_day(ahead(1)).puzzle
    pack = make_pack([puzzle], published=False)
    curation.clear(ahead(1), NOON, puzzle.pk)
    assert editing.publish(pack, NOON)


@pytest.mark.usefixtures("transactional_db")
def test_of_two_curators_at_once_one_is_refused():
    for days_ahead in range(1, 6):
        pack = make_pack(1, published=False)
        (puzzle,) = pack.puzzles()
        refusals = at_once(
            [
                partial(editing.publish, pack, NOON),
                partial(curation.assign, puzzle, ahead(days_ahead), NOON),
            ]
        )
        pack.refresh_from_db()
        is_daily = Daily.objects.filter(key=puzzle.key).exists()
        assert (refusals, pack.is_published, is_daily) in (
            (["in_pack"], True, False),
            (["not_publishable"], False, True),
        )
