import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import islice
from random import Random

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from puzzles.boards import proving
from puzzles.boards.examples import SAMPLE
from puzzles.core.errors import Conflict, Invalid
from puzzles.daily import schedule
from puzzles.daily.tasks import verify_pending
from puzzles.desk import curation
from puzzles.desk.transfer import import_plan, importing
from puzzles.desk.transfer.files import reading
from puzzles.models import Daily, Puzzle
from solver import Board, Geometry
from solver.symmetry import rotate
from tests.factories import NOON, TODAY, at, make_daily, make_puzzle
from tests.requirements import outside_data

pytestmark = pytest.mark.django_db

A, B, C = (str(Board(Geometry(6, 6)).press(*cells)) for cells in [(1,), (1, 2), (1, 2, 9)])
TURNED_A = str(rotate(Board.parse(A)))
FAR = "It is far from Thursday’s recipe: its par is 1, not 4 to 6."


def day(ahead):
    return TODAY + timedelta(days=ahead)


def entries(*rows):
    text = "\n".join(["board,date,title", *rows])
    return importing.check(reading.read(text.encode(), reading.Options()).rows)


def fates(*rows):
    return [(line.fate, line.remark) for line in import_plan.plan(entries(*rows), NOON).lines]


def calendar():
    return dict(Daily.objects.values_list("date", "puzzle__rows"))


def everything():
    return list(Puzzle.objects.order_by("pk").values()), list(Daily.objects.order_by("pk").values())


def test_a_dated_row_holds_its_day_while_pending_and_is_verified_before_play():
    importing.apply(entries(f"{B},{day(1)},Pair"), NOON)
    daily = Daily.objects.get()
    assert (daily.is_curated, daily.puzzle.status, daily.puzzle.par) == (True, "pending", None)
    published = schedule.todays_daily(at(day(1))).puzzle
    assert (published.title, published.origin, published.par) == ("Pair", "imported", 2)


@pytest.mark.parametrize("ahead", [0, -1, -4000])
def test_a_day_that_has_begun_is_never_filled_in(ahead):
    done = importing.apply(entries(f"{A},{day(ahead)}"), NOON)
    assert "has begun, so the date is not used" in done.plan.lines[0].remark
    assert (Puzzle.objects.get().rows, calendar()) == (A, {})


def test_an_automatic_day_is_replaced():
    make_daily(day(1), B, published=False)
    assert fates(f"{A},{day(1)}") == [("new", f"It replaces that day's automatic puzzle. {FAR}")]
    importing.apply(entries(f"{A},{day(1)}"), NOON)
    assert calendar() == {day(1): A}


def test_a_puzzle_in_the_library_gets_the_date_and_keeps_its_own_details():
    puzzle = make_puzzle(A)
    Puzzle.objects.update(review="rejected")
    (line,) = importing.apply(entries(f"{TURNED_A},{day(2)},New name"), NOON).plan.lines
    assert line.fate == "scheduled"
    assert all(words in line.remark for words in ("rotation", "rejected", "keeps the title"))
    stored = Puzzle.objects.get()
    assert (stored, stored.title, stored.review, stored.daily.date) == (
        puzzle,
        "",
        "approved",
        day(2),
    )


def test_a_practice_board_is_not_in_the_library():
    proving.proven_puzzle(Board.parse(A), Puzzle.Origin.PRACTICE).save()
    assert fates(A) == [("new", "")]


def test_of_repeated_rows_the_dated_one_counts():
    assert fates(A, f"{TURNED_A},{day(1)}", f"{TURNED_A},{day(1)}") == [
        ("duplicate", "It is the board of row 3, rotated or reflected."),
        ("new", FAR),
        ("duplicate", "It is the board of row 3."),
    ]


def test_an_old_file_does_not_undo_a_curators_move():
    rows = entries(f"{A},{day(1)}")
    (daily,) = importing.apply(rows, NOON).dailies
    curation.move(day(1), day(5), NOON, daily.puzzle_id, None)
    (line,) = importing.apply(rows, NOON).plan.lines
    assert line.remark == "It is the daily of Monday 8 February 2027, and stays there."
    assert calendar() == {day(5): A}


def test_automatic_days_can_trade_places():
    make_daily(day(1), A, published=False)
    make_daily(day(2), B, published=False)
    importing.apply(entries(f"{A},{day(2)}", f"{B},{day(1)}"), NOON)
    assert (calendar(), Puzzle.objects.count()) == ({day(1): B, day(2): A}, 2)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("bwwww/wwwww/wwwww/wwwww/wwwww", "No presses"),
        ("ww/ww", "already all white"),
        ("b" * 11 + "/" + "b" * 11, "2 to 10 cells a side"),
        (f"{B},{day(1)}", "Row 2 also asks for Thursday 4 February 2027"),
        (f"{B},{day(3)}", "A curator has already chosen"),
        (f"{TURNED_A},{day(2)}", "a daily only once"),
        (f"{SAMPLE},{day(2)}", "as an example"),
        (f"{B},9999-12-31", "more than 50 years ahead"),
        (f"{B},03/04/2027", "day-first or month-first"),
    ],
)
def test_one_bad_row_stops_everything(row, reason):
    curation.assign(make_puzzle(C), day(3), NOON)
    before = everything()
    with pytest.raises(Invalid, match=f"Row 3: .*{reason}"):
        importing.apply(entries(f"{A},{day(1)}", row), NOON)
    assert everything() == before


def test_a_stated_par_is_compared_and_never_stored():
    rows = reading.read(f"board,par\n{B},7".encode(), reading.Options()).rows
    (line,) = importing.apply(importing.check(rows), NOON).plan.lines
    assert (line.remark, Puzzle.objects.get().par) == ("The file says par 7, but it is 2.", None)


def test_only_the_plan_that_was_previewed_is_carried_out():
    rows = entries(f"{A},{day(1)}")
    previewed = import_plan.plan(rows, NOON).fingerprint
    with pytest.raises(Conflict, match="changed since the preview"):
        importing.apply(rows, at(day(1)), previewed)
    assert not Puzzle.objects.exists()


def test_on_any_calendar_the_preview_comes_true_and_a_repeat_changes_nothing():
    rng, accepted = Random(1), 0
    pool = [str(Board(Geometry(6, 6)).press(*range(count))) for count in range(1, 7)]
    for _ in range(80):
        with transaction.atomic():
            for board, ahead in zip(rng.sample(pool, 3), rng.sample(range(-1, 5), 3), strict=True):
                make_daily(day(ahead), board, published=ahead <= 0)
                Daily.objects.filter(date=day(ahead)).update(is_curated=rng.random() < 0.3)
            dates = rng.sample(["", "", *map(day, range(-1, 5))], 4)
            rows = entries(*(f"{rng.choice(pool)},{one}" for one in dates))
            plan = import_plan.plan(rows, NOON)
            if not plan.counts["refused"]:
                accepted += 1
                importing.apply(rows, NOON, plan.fingerprint)
                after = everything()
                assert {one.key for one in rows} <= {puzzle["key"] for puzzle in after[0]}
                taken = {line.day: line.entry.board["rows"] for line in plan.lines if line.day}
                assert taken.items() <= calendar().items()
                again = import_plan.plan(rows, NOON)
                assert (again.counts["new"], again.days_taken) == (0, 0)
            transaction.set_rollback(True)
    assert accepted > 20


def test_a_large_import_takes_few_queries():
    blank = Board(Geometry(7, 7))
    pairs = ((0, one, other) for one in range(1, 49) for other in range(one + 1, 49))
    distinct = {proving.board_fields(board := blank.press(*cells))["key"]: board for cells in pairs}
    rows = [f"{board},{day(n)}" for n, board in enumerate(islice(distinct.values(), 500), 1)]
    checked = entries(*rows)
    with CaptureQueriesContext(connection) as queries:
        importing.apply(checked, NOON)
    assert (Daily.objects.count(), len(queries) < 50) == (500, True)


@pytest.mark.django_db(transaction=True)
def test_the_same_file_imported_twice_at_once_is_added_once():
    rows = entries(A, f"{B},{day(1)}")

    def run(_):
        try:
            return len(importing.apply(rows, NOON).puzzles)
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(run, range(3))) == [0, 0, 2]


def test_the_tiger_levels_import_with_their_duplicates_and_published_pars():
    data = outside_data("tiger-levels.jsonl").read_bytes()
    levels = [json.loads(line) for line in data.splitlines()]
    first_line = {}
    for number, level in enumerate(levels, 1):
        first_line.setdefault(turns_of(level["board"]), number)

    plan = importing.apply(importing.check(reading.read(data, reading.Options()).rows), NOON).plan
    assert len(plan.lines) == 1050 > len(first_line)
    for number, (level, line) in enumerate(zip(levels, plan.lines, strict=True), 1):
        first = first_line[turns_of(level["board"])]
        assert line.fate == ("new" if first == number else "duplicate")
        assert first == number or f"board of row {first}" in line.remark
        assert line.entry.par == level["par"]
    while Puzzle.objects.filter(status="pending").exists():
        verify_pending()
    published = {levels[n - 1]["board"]: levels[n - 1]["par"] for n in first_line.values()}
    assert dict(Puzzle.objects.filter(status="verified").values_list("rows", "par")) == published


def turns_of(text):
    """A board's eight orientations, found without the solver."""
    rows, found = text.split("/"), set()
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        found |= {tuple(rows), tuple(reversed(rows))}
    return frozenset(found)
