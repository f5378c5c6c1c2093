from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.core import workers
from puzzles.daily import schedule
from puzzles.desk import reports
from puzzles.models import Attempt, Daily, Puzzle, Recipe
from puzzles.models.candidates import Batch
from puzzles.play import attempts
from puzzles.standings import day_table, voiding
from tests.desk import Desk, ahead, make_chosen, make_staff, set_status, url
from tests.factories import (
    NOON,
    TODAY,
    at,
    days_ago,
    make_daily,
    make_player,
    make_puzzle,
    play,
    wrong_cell,
)
from tests.standings import crowd, finish_recounts

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def desk():
    return Desk(shows_boards=True)


def test_the_month_tells_each_kind_of_day_apart(desk):
    make_daily(days_ago(2))
    make_daily(days_ago(1), published=False)
    set_status(make_chosen(ahead(1)).puzzle, Puzzle.Status.PENDING)
    schedule.fill_day(ahead(2))
    page = desk.get("daily_changelist")
    states = [day.state for day in page.context["days"]]
    assert states[:6] == ["published", "missed", "published", "chosen", "automatic", "vacant"]
    assert len(states) == 28
    assert "Pending" in page.text
    assert "No puzzle" in desk.get("day", days_ago(1)).text


@pytest.mark.parametrize("name", ["daily_changelist", "puzzle_changelist", "fill"])
def test_a_full_page_takes_no_more_queries_than_a_sparse_one(desk, name):
    make_daily()
    counts = []
    for days in (range(1, 3), range(3, 15)):
        for count in days:
            make_chosen(ahead(count))
            make_puzzle()
        with CaptureQueriesContext(connection) as queries:
            desk.get(name)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_second_curator_to_take_a_day_is_told_and_changes_nothing(desk):
    mine, theirs = make_puzzle(), make_puzzle()
    seen = schedule.fill_day(ahead(1)).puzzle_id
    Desk(make_staff("dan")).post("day_assign", day=ahead(1), puzzle=theirs.pk, expected=seen)
    page = desk.post("day_assign", day=ahead(1), puzzle=mine.pk, expected=seen).text
    assert f"already chosen “<bdi>{theirs}</bdi>” for Thursday 4 February 2027" in page
    assert Daily.objects.get(date=ahead(1)).puzzle == theirs
    assert not LogEntry.objects.filter(user=desk.player).exists()


def test_every_change_to_a_day_is_in_its_history(desk):
    def held(day):
        return Daily.objects.get(date=day).puzzle_id

    day = ahead(1)
    desk.post("day_reroll", day)
    desk.post("day_keep", day, expected=held(day))
    desk.post("day_assign", day=day, puzzle=make_puzzle().pk, expected=held(day))
    desk.post("day_move", source=f"{day}:{held(day)}", target=f"{ahead(2)}:")
    desk.post("day_move", source=f"{ahead(2)}:{held(ahead(2))}", target=f"{day}:")
    desk.post("day_clear", day, expected=held(day))
    changes = desk.get("day", day).context["changes"]
    first_words = [entry.change_message.split()[0] for entry in reversed(changes)]
    assert first_words == ["Rolled", "Kept", "Scheduled", "Moved", "Moved", "Took"]
    assert desk.client.get(changes[0].get_admin_url()).url == url("day", day)
    assert "Rolled a new" in desk.client.get("/admin/admin/logentry/").text


def test_a_day_is_voided_with_a_public_notice_and_restored(desk, client):
    daily = make_daily()
    play(make_player(), daily)
    assert "required" in desk.say("day_void", TODAY, notice=" ")
    assert "no puzzle" in desk.say("day_void", make_chosen(ahead(1)).date, notice="Early")
    desk.post("day_void", TODAY, notice="The board leaked.")
    assert day_table.DayTable.of(daily).count == 0
    assert "The board leaked." in client.get("/").text
    desk.post("day_restore", TODAY)
    assert day_table.DayTable.of(daily).count == 1
    assert "The board leaked." not in client.get("/").text
    assert LogEntry.objects.count() == 2


def test_pages_say_that_a_large_voided_day_is_still_being_recounted(desk, client, monkeypatch):
    monkeypatch.setattr(voiding, "PLAYERS_AT_ONCE", 1)
    crowd(make_daily(), 0, 0)
    desk.post("day_void", TODAY, notice="The board leaked.")

    def notices():
        return [
            "up to date" in desk.get("day", TODAY).text,
            "up to date" in client.get("/leaderboards/week/").text,
            "1 day to recount" in desk.client.get("/admin/").text,
        ]

    assert notices() == [True] * 3
    finish_recounts()
    assert notices() == [False] * 3


def test_the_report_counts_first_attempts(desk):
    daily = make_daily(days_ago(2), par=5)
    for index, over in enumerate([0, 0, 0, 0, 1, 1, 5, 5]):
        play(make_player(f"p{index}"), daily, over, seconds=10 * (index + 1))
    for name, presses in [("stuck", [35]), ("lost", [35, 1]), ("idle", [])]:
        attempt = attempts.start_daily(make_player(name), daily, at(daily.date))
        attempts.add_presses(attempt.player, attempt.pk, 0, presses, at(daily.date))
    play(make_player("cheat", is_hidden=True), daily)
    attempts.start(attempt.player, daily.puzzle, Attempt.Kind.REPLAY, NOON, daily)

    report = reports.report_on(daily, NOON)
    assert (report.starts, report.solves, report.share_at_par) == (11, 8, 0.5)
    assert (report.median_score, report.median_ms) == (5.5, 45_000)
    assert report.first_presses == {daily.puzzle.solution[0]: 4, wrong_cell(daily.puzzle): 4, 35: 2}
    assert report.efficiency == pytest.approx((4 + 2 * 5 / 6 + 2 * 5 / 10) / 10)
    page = desk.get("day", daily.date).text
    for figure in (
        "<dd>50%</dd>",
        "<dd>5.5</dd>",
        "<dd>0:45</dd>",
        "Observed</dt><dd>Medium",
        ">40%<",
    ):
        assert figure in page


def test_a_day_that_nobody_played_has_an_empty_report(desk):
    report = desk.get("day", make_daily(days_ago(2)).date).context["report"]
    assert (report.starts, report.median_score, report.observed_difficulty) == (0, None, None)


def week_as_shown(desk):
    rows = desk.get("recipe_changelist").context["rows"]
    return {
        name: field.value()
        for row in rows
        for field in row
        for name in (field.html_name, field.html_initial_name)
    }


def test_a_changed_recipe_renews_automatic_days_and_leaves_chosen_ones(desk):
    chosen, stale = make_chosen(ahead(5)), schedule.fill_day(ahead(12))
    stale_page = week_as_shown(desk)
    six = {"monday-min_side": 6, "monday-max_side": 6}
    assert "1 automatic day" in desk.say("recipe_changelist", **stale_page | six)
    assert schedule.fill_day(stale.date).puzzle.width == 6
    assert schedule.fill_day(chosen.date) == chosen
    assert "crosses to 6×6, par 3–4" in LogEntry.objects.earliest("pk").change_message
    desk.post("recipe_changelist", **stale_page | {"friday-max_par": 12})
    assert [Recipe.objects.get(weekday=0).min_side, Recipe.objects.get(weekday=4).max_par] == [
        6,
        12,
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"monday-min_par": 8, "monday-max_par": 9}, "cannot be met"),
        ({"monday-min_par": 5}, "lowest cannot be above"),
        ({"monday-min_par": 0}, "Par starts at 1"),
        ({"monday-min_side": 6}, "smallest first"),
        ({"monday-max_side": 11}, "from 2 to 10"),
        ({"monday-max_par": "many"}, "whole number"),
    ],
)
def test_a_recipe_that_cannot_be_met_is_refused_and_nothing_is_saved(desk, change, cause):
    before = list(Recipe.objects.values())
    fields = week_as_shown(desk) | change | {"friday-max_par": 12}
    assert cause in desk.post("recipe_changelist", **fields).text
    assert list(Recipe.objects.values()) == before


def test_the_front_page_shows_days_jobs_and_the_worker(desk):
    for count in (1, 2, 4):
        make_chosen(ahead(count))
    set_status(make_puzzle(), Puzzle.Status.PENDING)
    Batch.objects.create(wanted=10, made=4)
    page = desk.client.get("/admin/").text
    for figure in ('days-scheduled">2<', 'pending-jobs">7<', 'worker-seen">Never<', "alarm"):
        assert figure in page
    workers.record_heartbeat(NOON - timedelta(seconds=20))
    page = desk.client.get("/admin/").text
    assert 'worker-seen">20\xa0seconds ago<' in page
    assert "alarm" not in page


HUGE = "9" * 30


@pytest.mark.parametrize(
    "address",
    [
        *(f"daily/?month={month}" for month in ("0001-01", "9999-12", "2027-13", "%00", "x")),
        *(f"daily/{day}/" for day in ("0001-01-01", "9999-12-31", "2027-02-30")),
        *(f"daily/{name}/change/" for name in (HUGE, "٣", "x", "%00")),
        *(
            f"daily/fill/?{query}"
            for query in ("days=0", f"days={HUGE}", f"only={HUGE}", "only=%00")
        ),
        *(
            f"puzzle/?{query}"
            for query in (f"par={HUGE}", "q=%00", "size=axb", "show=x", f"page={HUGE}")
        ),
        f"puzzle/{HUGE}/status/",
        f"puzzle/{HUGE}/change/",
        "puzzle/add/?day=never",
    ],
)
def test_a_mangled_address_is_no_server_error(desk, address):
    make_puzzle()
    assert desk.client.get(f"/admin/puzzles/{address}").status_code in (200, 302, 400, 404)


@pytest.mark.parametrize(
    "value", ["", "x", "\x00", HUGE, "0001-01-01", "9999-12-31:1", f"2027-02-09:{HUGE}"]
)
def test_a_mangled_form_changes_nothing(desk, value):
    make_chosen(ahead(1))
    make_daily()
    before = list(Daily.objects.values())
    names = ("day", "puzzle", "expected", "source", "target", "slot", "next", "_selected_action")
    routes = [
        ("day_assign",),
        ("day_move",),
        ("fill_confirm",),
        ("day_clear", ahead(1)),
        ("puzzle_changelist",),
    ]
    for route in routes:
        response = desk.post(*route, action="reject", **dict.fromkeys(names, value))
        assert [message.level_tag for message in response.context["messages"]] == ["error"]
    assert list(Daily.objects.values()) == before
