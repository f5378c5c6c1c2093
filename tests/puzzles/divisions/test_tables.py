"""Ranks, zones and prospects, on tables built by hand."""

import pytest

from puzzles.divisions import outlook, seating, weeks
from puzzles.divisions.outlook import Outlook, Prospect
from puzzles.divisions.tables import Row, Score, Table
from puzzles.models.divisions import Tier
from tests.divisions import MONDAY, day
from tests.factories import at

WEEK = weeks.containing(MONDAY)


def table(*members, tier=3, late=()):
    """Each member is one day's points, or a list of them from Monday on."""
    rows = {}
    for index, points in enumerate(members):
        each_day = points if isinstance(points, list) else [points] * bool(points)
        by_day = {day(offset): earned for offset, earned in enumerate(each_day)}
        score = Score.of(WEEK, each_day)
        rows[index] = Row(index, f"p{index}", Tier(tier), index in late, by_day, score)
    return Table(WEEK, rows)


def zones(made):
    return "".join({"up": "^", "down": "v", None: "."}[row.zone] for row in made.rows)


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        pytest.param(table(90), "^", id="alone"),
        pytest.param(table(0, 0, 0), "...", id="going up takes a solve"),
        pytest.param(table(90, 80, 70, 60), "^...", id="nobody drops from under five"),
        pytest.param(table(90, 80, 70, 60, 50), "^...v", id="five"),
        pytest.param(table(*range(99, 79, -1)), "^^^^............vvvv", id="twenty"),
        pytest.param(table(90, 90, 90, 60, 50), "^^^.v", id="ties go up together"),
        pytest.param(table(90, 80, 70, 50, 50), "^....", id="tied with one who stays"),
        pytest.param(table(*range(99, 91, -1), 50, 50), "^^......vv", id="ties drop together"),
        pytest.param(table(*range(99, 91, -1), 50, 50, late=[9]), "^^........", id="tied, late"),
        pytest.param(table(90, 80, 70, 60, 50, late=[0, 4]), "^....", id="joined late"),
        pytest.param(table(90, 80, 70, 60, 0), "^....", id="did not play"),
        pytest.param(table(90, 80, 70, 60, 50, tier=1), "^....", id="lowest tier"),
        pytest.param(table(90, 80, 70, 60, 50, tier=6), "....v", id="highest tier"),
    ],
)
def test_zones(made, expected):
    assert zones(made) == expected


def test_the_best_five_days_rank_and_all_seven_break_a_tie():
    made = table([80] * 7, [100] * 5, [100] * 5 + [10], [100] * 5)
    assert [(row.player, row.rank, row.points) for row in made.rows] == [
        ("p2", 1, 500),
        ("p1", 2, 500),
        ("p3", 2, 500),
        ("p0", 4, 400),
    ]


@pytest.mark.parametrize(
    ("made", "today", "expected"),
    [
        (table(90, 80), 0, Outlook(Prospect.GOING_UP, 4)),
        (table(0, 80), 0, Outlook(Prospect.NOT_PLAYED, 3)),
        (table(60, 90, 80), 0, Outlook(Prospect.CAN_GO_UP, 4, 30)),
        (table([90] * 4, [90] * 6), 5, Outlook(Prospect.CAN_GO_UP, 4, 91)),
        (table([90] * 5, [90] * 6), 5, Outlook(Prospect.CAN_GO_UP, 4, 1)),
        (table([100] * 5, [100] * 6), 5, Outlook(Prospect.CAN_GO_UP, 4, 0)),
        (table(50, 90, 80, 70, 62), 0, Outlook(Prospect.CAN_STAY, 3, 12)),
        (table(50, *[[100] * 3] * 4), 6, Outlook(Prospect.GOING_DOWN, 2)),
        (table(90, 80, tier=6), 0, Outlook(Prospect.AT_THE_TOP, 6)),
    ],
)
def test_what_it_takes_to_move(made, today, expected):
    assert outlook.of(made, made.rows_by_player[0], at(day(today))) == expected


def test_with_no_zone_in_reach_there_is_still_a_rival_to_catch():
    made = table(60, [100] * 4, 75, 50)
    expected = Outlook(Prospect.STAYING, 3, 15, made.rows_by_player[2])
    assert outlook.of(made, made.rows_by_player[0], at(day(5))) == expected


def test_a_day_passes_those_who_were_level_or_ahead_and_are_now_behind():
    made = table([50, 40], 95, 90, 70, 50, 45, 0)
    passed = outlook.passed_on(day(1), made, made.rows_by_player[0])
    assert [row.points for row in passed] == [70, 50]


def test_every_cut_is_even_and_resumes_to_the_same_groups():
    for count in [*range(200), 2011, 100_000]:
        groups = list(seating.cut(range(count)))
        sizes = [len(group) for group in groups]
        assert [player for group in groups for player in group] == list(range(count))
        assert max(sizes, default=0) - min(sizes, default=0) <= 1
        assert sizes == [count] * bool(count) if count < 30 else 15 <= sizes[0] <= 25
        for done in range(1, min(len(groups), 12)):
            assert list(seating.cut(range(groups[done][0], count))) == groups[done:]
