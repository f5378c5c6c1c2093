from datetime import UTC, date, datetime, timedelta

import pytest
from playwright.sync_api import expect

from puzzles.daily import schedule
from puzzles.desk import candidates
from puzzles.models import Daily, Puzzle
from puzzles.models.candidates import Batch
from solver import Board, solve
from tests.browser.actions import PHONE, assert_accessible, button, press, shown_board, start_daily
from tests.desk import ahead, make_chosen, make_staff, url
from tests.factories import NOON, PASSWORD, days_ago, make_daily, make_player, make_puzzle, play
from tests.services.site import Site

CENTRE = "wwwww/wwwww/wwbww/wwwww/wwwww"
OVERFLOWING = "all => all.filter(one => one.scrollHeight > one.clientHeight + 1).length"
MAKE_CURATOR = f"""
from django.contrib.auth.models import Group
from puzzles.players.models import Player
carol = Player.objects.create_user("carol", password="{PASSWORD}", is_staff=True)
carol.groups.add(Group.objects.get(name="Curator"))
"""


def enter_desk(page):
    page.goto("/admin/")
    page.get_by_label("Name").fill("carol")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Log in").click()
    expect(page.get_by_role("heading", name="Overview")).to_be_visible()
    return page


@pytest.fixture
def desk(page, clock):
    make_staff()
    return enter_desk(page)


def zones_a_day_apart():
    """The real site has the real clock, so tomorrow is reached by moving it 24 hours east."""
    behind = 10 if datetime.now(UTC).hour == 11 else 12
    return f"Etc/GMT+{behind}", f"Etc/GMT-{24 - behind}"


def test_a_curator_draws_and_schedules_a_board_that_a_player_gets_on_its_date(
    tmp_path, open_browser
):
    west, east = zones_a_day_apart()
    with Site(tmp_path, TOKENFLIP_TIME_ZONE=west) as site:
        site.python(MAKE_CURATOR)
        curator, player = enter_desk(open_browser(site.url)), open_browser(site.url)
        curator.get_by_role("link", name="draw your own").click()
        press(curator, 12)
        expect(curator.locator("#draft-par")).to_have_text("11")
        curator.get_by_label("Title").fill("Lone star")
        button(curator, "Save").click()
        expect(curator.locator("#status")).to_have_text("Verified", timeout=120_000)

        today = date.fromisoformat(player.request.get("/api/v1/daily/").json()["date"])
        day = today + timedelta(days=1)
        expect(curator.get_by_label("Date")).to_have_value(str(day))
        button(curator, "Schedule").click()
        expect(curator.get_by_text("its par is 11, not")).to_be_visible()
        button(curator, "Schedule anyway").click()
        expect(curator.get_by_text("Scheduled “Lone star”")).to_be_visible()

        for address in (f"/daily/{day}/", f"/api/v1/daily/{day}/"):
            assert player.request.get(address).status == 404
        start_daily(player)
        assert shown_board(player) != CENTRE
        player.close()
        curator.close()

    with Site(tmp_path, TOKENFLIP_TIME_ZONE=east) as site:
        player = open_browser(site.url)
        start_daily(player)
        assert shown_board(player) == CENTRE
        press(player, *solve(Board.parse(CENTRE)).cells)
        expect(player.get_by_role("heading", name="Solved in 11, at par")).to_be_visible()
        player.close()


def test_the_editor_shows_a_witness_repairs_reads_a_paste_and_names_a_twin(desk):
    twin = make_puzzle("bbw/bww/www")
    desk.goto(url("puzzle_add"))
    expect(desk.locator("#verdict")).to_contain_text("already solved")
    press(desk, 0, 12)
    expect(desk.locator("#verdict")).to_contain_text("No presses turn this board all white")
    assert desk.locator("#verdict").inner_text().count("Every press turns") == 1
    expect(desk.locator("#board .flagged").first).to_be_visible()
    desk.locator("#repair").click()
    expect(desk.locator("#board .flagged")).to_have_count(0)
    expect(desk.locator("#draft-solutions")).to_have_text("4")

    desk.get_by_label("Board as text").fill("0 1 1\n0 0 1\n0 0 0")
    expect(desk.locator("#verdict")).to_contain_text(f"rotation or reflection of “{twin}”")
    assert shown_board(desk) == "wbb/wwb/www"
    button(desk, "Hole").click()
    press(desk, 6)
    desk.get_by_role("checkbox", name="Edges wrap").check()
    button(desk, "Clear").click()
    button(desk, "Press").click()
    press(desk, 2)
    expect(desk.locator("#draft-par")).to_have_text("1")
    drawn = shown_board(desk)
    button(desk, "Save").click()
    expect(desk.locator("#status")).to_have_text("Pending")
    saved = Puzzle.objects.get(origin=Puzzle.Origin.DRAWN)
    assert (saved.rows, saved.wrap) == (drawn, True)

    # Once the board differs, the stored puzzle's par and buttons make way for the draft's.
    press(desk, 0)
    expect(desk.get_by_role("heading", name="Not saved yet")).to_be_visible()
    expect(desk.locator("#status")).to_be_hidden()


def test_test_play_is_unranked(desk):
    puzzle = make_chosen(ahead(1)).puzzle
    desk.goto(url("day", ahead(1)))
    button(desk, "Test play").click()
    assert shown_board(desk) == puzzle.rows
    press(desk, *puzzle.solution)
    expect(desk.get_by_role("heading", name="Solved in 5")).to_be_visible()
    assert list(puzzle.attempts.values_list("kind", "ranked")) == [("test", False)]


def test_candidates_arrive_under_a_progress_bar_and_fill_the_open_days(desk):
    desk.get_by_role("link", name="Generate candidates").click()
    desk.locator("#recipe_wanted").fill("3")
    button(desk, "Generate by the recipes").click()
    expect(desk.get_by_role("progressbar")).to_have_js_property("value", 0)
    candidates.make_next(NOON)
    expect(desk.get_by_role("progressbar")).to_have_js_property("value", 1)
    while candidates.make_next(NOON):
        pass
    expect(desk.locator(".tile")).to_have_count(3)
    desk.wait_for_load_state()
    desk.get_by_label("Tick all").check()
    button(desk, "Approve").click()
    desk.get_by_role("link", name="Fill the open days").click()
    button(desk, "Schedule these days").click()
    expect(desk.locator(".slot.chosen")).to_have_count(3)


def test_dragging_one_day_onto_another_swaps_them(desk):
    first, second = make_chosen(ahead(1), side=4, par=3), schedule.fill_day(ahead(2))
    desk.goto(url("daily_changelist"))
    desk.locator(f"#day-{first.date} a").drag_to(desk.locator(f"#day-{second.date} a"))
    expect(desk.get_by_text("far from Friday’s recipe: it is 4×4")).to_be_visible()
    button(desk, "Move anyway").click()
    expect(desk.get_by_text("Swapped with Friday 5 February")).to_be_visible()
    assert Daily.objects.get(date=second.date).puzzle == first.puzzle


def test_every_page_of_the_desk_is_accessible_on_a_phone(new_page, clock):
    make_staff()
    past = make_daily(days_ago(2))
    play(make_player(), past)
    chosen, spare = make_chosen(ahead(1)), make_puzzle()
    schedule.fill_day(ahead(2))
    Batch.objects.create(wanted=2)
    candidates.make_next(NOON)
    phone = enter_desk(new_page(**PHONE))
    button(phone, "Show boards").click()
    for address in (
        "/admin/",
        url("daily_changelist"),
        url("day", chosen.date),
        url("day", past.date),
        url("fill"),
        url("batch_add"),
        url("batch_changelist"),
        url("puzzle_changelist"),
        url("puzzle_add"),
        url("puzzle_change", spare.pk),
        url("recipe_changelist"),
    ):
        phone.goto(address)
        assert_accessible(phone)
        assert phone.locator(".slot, .tile").evaluate_all(OVERFLOWING) == 0, address


def test_a_refusal_goes_once_the_board_is_repaired_and_the_repair_leaves_a_puzzle(desk):
    desk.goto(url("puzzle_add"))
    press(desk, 0)
    button(desk, "Save").click()
    expect(desk.get_by_text("Not saved. No presses")).to_be_visible()
    expect(desk.get_by_label("Symbol for black")).to_be_hidden()
    desk.locator("#repair").click()
    expect(desk.locator("#draft-par")).to_have_text("1")
    expect(desk.get_by_text("Not saved. No presses")).to_have_count(0)


def test_scheduling_does_not_drop_a_title_that_was_just_typed(desk):
    puzzle = make_puzzle(technique="chase")
    desk.goto(url("puzzle_change", puzzle.pk))
    desk.get_by_label("Title").fill("Corners")
    button(desk, "Schedule").click()
    expect(desk.get_by_text("Save that first")).to_be_visible()
    with desk.expect_navigation():
        button(desk, "Save").click()
    button(desk, "Schedule").click()
    expect(desk.get_by_text("Scheduled “Corners”")).to_be_visible()
