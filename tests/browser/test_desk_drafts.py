"""Back, reloading and an ended sign-in at the desk, and the staff's lists on a phone."""

import pytest
from django.contrib.auth.models import Group
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from puzzles.models import Puzzle, Recipe
from puzzles.models.candidates import Batch
from puzzles.models.packs import Pack
from puzzles.models.site import SitePage
from puzzles.moderation import verdicts
from puzzles.packs import editing
from puzzles.submissions import sending
from solver import Board
from tests.browser.actions import PHONE, button, press, shown_board
from tests.browser.test_desk import enter_desk
from tests.desk import make_staff, url
from tests.factories import NOON, PASSWORD, make_daily, make_player, make_puzzle, play

PAST_THE_EDGE = "all => all.filter(one => one.getBoundingClientRect().right > innerWidth).length"


@pytest.fixture
def desk(page, clock):
    make_staff()
    return enter_desk(page)


def leave_and_go_back(page):
    page.get_by_role("link", name="Recipes").click()
    expect(page.get_by_role("heading", name="Weekly recipes")).to_be_visible()
    page.go_back()


def save(page):
    with page.expect_navigation():
        button(page, "Save").click()


def save_after_the_sign_in_ends(page, name="Save"):
    Session.objects.all().delete()
    button(page, name).click()
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Name").fill("carol")
    button(page, "Log in").click()


def test_after_back_the_board_on_screen_is_the_one_that_is_saved(desk):
    puzzle = make_puzzle()
    desk.goto(url("puzzle_change", puzzle.pk))
    button(desk, "Show it and give up my rank").click()
    button(desk, "Press").click()
    press(desk, 0)
    edited = shown_board(desk)
    leave_and_go_back(desk)
    expect(desk.get_by_text("Your unsaved changes were kept.")).to_be_visible()
    assert shown_board(desk) == edited != puzzle.rows

    with desk.expect_navigation():
        button(desk, "Discard them").click()
    assert shown_board(desk) == puzzle.rows
    desk.get_by_label("Title").fill("Comet")
    save(desk)
    assert Puzzle.objects.filter(title="Comet").get().rows == puzzle.rows


def test_a_new_wrapped_board_lasts_until_it_is_saved(desk):
    desk.goto(url("puzzle_add"))
    desk.get_by_role("checkbox", name="Edges wrap").check()
    desk.get_by_label("Each press").select_option("knight")
    button(desk, "Press").click()
    press(desk, 0, 13)
    desk.get_by_label("Title").fill("Ring")
    drawn = shown_board(desk)

    for interrupt in (leave_and_go_back, type(desk).reload, save_after_the_sign_in_ends):
        interrupt(desk)
        expect(desk.locator("#draft-par")).to_have_text("2")
        expect(desk.get_by_role("checkbox", name="Edges wrap")).to_be_checked()
        expect(desk.get_by_label("Each press")).to_have_value("knight")
        expect(desk.locator("#draft-twist")).to_have_text("Knight, wrap")
        assert shown_board(desk) == drawn

    second_tab = desk.context.new_page()
    second_tab.goto(url("puzzle_add"))
    press(second_tab, 7)
    desk.reload()
    save(desk)
    saved = Puzzle.objects.get(title="Ring")
    assert (saved.rows, saved.wrap, saved.shape) == (drawn, True, "knight")
    desk.get_by_role("link", name="Draw another").click()
    expect(desk.locator("#verdict")).to_contain_text("already solved")


def test_a_packs_words_last_until_they_are_saved(desk):
    kept = desk.get_by_text("Your unsaved changes were kept.")
    desk.goto(url("pack_add"))
    desk.get_by_label("Title").fill("Spring")
    save_after_the_sign_in_ends(desk, "Make the pack")
    expect(desk.get_by_label("Title")).to_have_value("Spring")

    # As when the site made the pack and its reply was lost.
    pack = editing.create("Spring", "", [], NOON)
    desk.reload()
    button(desk, "Make the pack").click()
    expect(desk.get_by_text("Made “Spring”.")).to_be_visible()
    assert Pack.objects.get() == pack
    desk.goto(url("pack_add"))
    expect(desk.get_by_label("Title")).to_be_empty()

    desk.goto(url("pack_change", pack.pk))
    desk.get_by_label("Description").fill("For April")
    editing.describe(pack, "Spring", "Another curator’s")
    save_after_the_sign_in_ends(desk)
    expect(kept).to_be_visible()
    save(desk)
    expect(desk.get_by_role("alert")).to_contain_text("Another curator’s")
    save(desk)
    expect(kept).to_be_hidden()
    assert Pack.objects.get().description == "For April"


def test_an_accounts_ticks_are_kept_and_undo_nobody_elses(page, clock):
    make_player("carol", is_staff=True, is_superuser=True)
    ada = make_player("ada")
    desk = enter_desk(page)
    address = f"/admin/players/player/{ada.pk}/change/"
    desk.goto(address)
    desk.get_by_label("Can sign in").uncheck()
    desk.get_by_label("Curator").check()
    ada.groups.add(Group.objects.get(name="Moderator"))
    save_after_the_sign_in_ends(desk)
    expect(desk.get_by_label("Curator")).to_be_checked()
    save(desk)
    expect(desk.get_by_role("alert")).to_contain_text("“Moderator”")
    save(desk)
    ada.refresh_from_db()
    assert (ada.is_active, ada.groups.count()) == (False, 2)

    ada.groups.clear()
    desk.goto(address)
    expect(desk.get_by_label("Curator")).not_to_be_checked()


def test_after_back_a_save_undoes_nobodys_and_a_reload_loses_nothing(page, clock):
    make_player("carol", is_staff=True, is_superuser=True)
    group = Group.objects.create(name="Editors")
    desk = enter_desk(page)
    monday = Recipe.objects.filter(weekday=0)
    pages = [
        (url("sitepage", "privacy"), "text", SitePage.objects, ("Mine", "Theirs", "Later")),
        (f"/admin/auth/group/{group.pk}/change/", "name", Group.objects.filter(pk=group.pk), "ABC"),
        (url("recipe_changelist"), "monday-max_par", monday, "567"),
    ]
    for address, name, stored, (mine, theirs, later) in pages:
        field, column = desk.locator(f"[name={name}]"), name.removeprefix("monday-")

        def send(field=field):
            with desk.expect_navigation():
                field.evaluate("field => field.form.requestSubmit()")

        desk.goto(address)
        desk.evaluate("document.querySelector('details')?.setAttribute('open', '')")
        field.fill(mine)
        send()
        stored.update(**{column: theirs})
        desk.go_back()
        expect(field).to_have_value(theirs)

        desk.evaluate("document.querySelector('details')?.setAttribute('open', '')")
        field.fill(later)
        stored.update(**{column: mine})
        desk.reload()
        expect(field).to_be_visible()
        expect(field).to_have_value(later)
        send()
        expect(desk.get_by_text("Someone else changed this")).to_be_visible()
        send()
        assert str(stored.values_list(column, flat=True).get()) == later


def test_enter_in_a_field_passes_no_verdict(desk):
    board = Board.parse("bbwww/bwwww/wwwww/wwwwb/wwwbb")
    sent = sending.send(make_player(), board, "Mine", NOON)
    desk.goto(url("submission", sent.pk))
    desk.get_by_label("Note to the player").fill("Too easy")
    desk.get_by_label("Title").press("Enter")
    button(desk, "Decline").press("Enter")
    expect(desk.get_by_text("Declined “Mine”.")).to_be_visible()


def test_what_is_typed_before_a_slow_script_arrives_is_kept(desk):
    held = []
    desk.route("**/desk/draft.js", lambda route: held.append(route), times=1)
    with desk.expect_request("**/desk/draft.js"):
        desk.goto(url("pack_add"), wait_until="commit")
    desk.get_by_label("Title").fill("Spring")
    held[0].continue_()
    desk.wait_for_load_state()
    desk.reload()
    expect(desk.get_by_label("Title")).to_have_value("Spring")


def test_a_reason_is_kept_for_the_player_that_it_was_typed_for(page, clock):
    make_player("carol", is_staff=True, is_superuser=True)
    make_player("ada")
    make_player("bob")
    desk = enter_desk(page)

    def ask_to_hide(name):
        desk.get_by_label(f"Tick {name}").check()
        with desk.expect_navigation():
            button(desk, "Hide").click()
        return desk.get_by_label("Reason")

    desk.goto("/admin/players/player/")
    ask_to_hide("ada").fill("A bot")
    save_after_the_sign_in_ends(desk, "Hide")
    expect(ask_to_hide("bob")).to_be_empty()
    desk.get_by_role("link", name="Cancel").click()
    expect(ask_to_hide("ada")).to_have_value("A bot")
    button(desk, "Hide").click()
    expect(desk.get_by_text("Hid 1 player.")).to_be_visible()
    expect(ask_to_hide("ada")).to_be_empty()


def test_ticks_stay_on_their_puzzles_when_the_list_changes_behind_them(desk):
    puzzles = [make_puzzle() for _ in range(4)]
    batch = Batch.objects.create(wanted=4, made=4)
    Puzzle.objects.filter(daily=None).update(review="candidate", batch=batch)
    desk.goto(url("batch_changelist"))
    for puzzle in puzzles[1:3]:
        desk.get_by_label(f"Tick {puzzle}").check()
    desk.get_by_title(f"Open {puzzles[3]}").click()
    Puzzle.objects.filter(pk=puzzles[3].pk).update(review="approved")
    desk.go_back()
    expect(desk.locator(".tile")).to_have_count(3)
    expect(desk.locator("#ticked")).to_have_text("(2 ticked)")
    ticked = desk.locator(".tile input:checked").evaluate_all("all => all.map(one => +one.value)")
    assert sorted(ticked) == [puzzle.pk for puzzle in puzzles[1:3]]
    desk.get_by_label(f"Tick {puzzles[0]}").check()
    expect(desk.get_by_label("Tick all")).to_be_checked()


def test_the_staffs_lists_hide_nothing_on_a_phone(new_page, clock):
    root = make_player("carol", is_staff=True, is_superuser=True)
    result = play(make_player("a" * 30, email=f"{'long' * 9}@example.org"), make_daily())
    verdicts.strike(root, [result.pk], "It matches another player's, press for press.", NOON)
    phone = enter_desk(new_page(**PHONE))
    for address in ("puzzles/attempt/", "players/player/", "admin/logentry/"):
        phone.goto(f"/admin/{address}")
        expect(phone.locator("#result_list tbody tr").first).to_be_visible()
        assert phone.locator("#content *").evaluate_all(PAST_THE_EDGE) == 0, address
