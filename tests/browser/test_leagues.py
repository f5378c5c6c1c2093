import pytest
from playwright.sync_api import expect

from puzzles.leagues import tasks
from tests.browser.actions import (
    PHONE,
    assert_accessible,
    button,
    fill_account_form,
    press,
    sign_in,
    start_daily,
)
from tests.chat_server import SECRET, ChatServer
from tests.factories import at, days_ago, make_daily, make_player, play, winning_presses
from tests.league_factories import make_league

pytestmark = pytest.mark.usefixtures("clock")


def link(page, name):
    return page.get_by_role("main").get_by_role("link", name=name, exact=True)


def solve(page, daily, over_par):
    start_daily(page)
    press(page, *winning_presses(daily.puzzle, over_par))
    expect(page.get_by_role("heading", name=f"Solved in {5 + over_par}")).to_be_visible()


def test_two_players_go_from_an_invitation_to_the_league_table(new_page):
    daily = make_daily(par=5)
    owner, friend = new_page(), new_page(**PHONE)
    owner.goto("/leagues/")
    link(owner, "Sign up").click()
    fill_account_form(owner, "Ada", "Create account")
    owner.get_by_label("League name").fill("Café <crew>")
    button(owner, "Create league").click()
    invitation = owner.get_by_label("Invitation link").input_value()
    table_url = owner.url

    solve(friend, daily, over_par=0)
    friend.goto(invitation)
    expect(friend.get_by_role("heading", level=1)).to_have_text("Café <crew>")
    link(friend, "Sign up to join").click()
    fill_account_form(friend, "李明", "Create account")
    expect(friend).to_have_url(invitation)
    button(friend, "Join this league").click()
    expect(friend.locator("#day-table tbody th")).to_have_text(["李明 (you)", "Ada"])
    expect(friend.locator("#day-table tbody tr").last).to_contain_text("Not played")

    solve(owner, daily, over_par=1)
    card = owner.get_by_role("region", name="Your leagues")
    expect(card).to_contain_text("2nd this week 2 of 2 have played today. 李明")
    assert_accessible(owner)
    card.get_by_role("link").click()
    expect(owner).to_have_url(table_url)
    expect(owner.locator("#day-table tbody th")).to_have_text(["李明", "Ada (you)"])
    expect(owner.locator("#day-table td:last-child")).to_have_text(["100", "83"])
    link(owner, "Season").click()
    expect(owner.locator("td.total")).to_have_text(["100", "83"])
    with owner.expect_download() as download:
        link(owner, "Download CSV").click()
    assert "1,李明,100" in download.value.path().read_text(encoding="utf-8-sig")


def test_copy_says_copied_only_when_it_has(new_page):
    make_daily()
    league = make_league(make_player("ada"))
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    sign_in(page, "ada")
    page.goto(league.get_absolute_url())
    status = page.locator(".copy-field [role=status]")
    button(page, "Copy").click()
    expect(status).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()").endswith(league.get_invitation_url())

    page.evaluate("delete Navigator.prototype.clipboard")
    button(page, "Copy").click()
    expect(status).to_contain_text("Selected.")
    assert page.evaluate("getSelection().toString()").endswith(league.get_invitation_url())


def test_league_pages_are_accessible_on_a_phone(new_page):
    ada, long_name = make_player("ada"), make_player("W" * 30)
    league = make_league(ada, long_name, name="M" * 60, season="month", now=at(days_ago(9)))
    for ago in (4, 1, 0):
        daily = make_daily(days_ago(ago))
        play(long_name, daily)
        play(ada, daily, over_par=1)
    page, home = new_page(**PHONE), league.get_absolute_url()
    for path in ("/leagues/", league.get_invitation_url()):
        page.goto(path)
        assert_accessible(page)
    sign_in(page, "ada")
    tails = ("season/", f"days/{days_ago(1)}/", "winners/", "races/", "members/", "leave/")
    for path in ("/leagues/", home, *(home + tail for tail in tails)):
        page.goto(path)
        assert_accessible(page)
    page.goto(f"{home}seasons/{days_ago(4)}/")
    assert_accessible(page)


def test_a_month_fits_a_phone_with_whole_names_today_and_every_tab(new_page, clock):
    day = days_ago(-20)
    clock.move_to(at(day))
    # Nobody has opened today's puzzle yet.
    make_daily(days_ago(-19))
    league = make_league(make_player("ada"), make_player("Alexandra Petersen"), season="month")
    page = new_page(**PHONE)
    page.goto("/accounts/login/?next=/leagues/")
    fill_account_form(page, "ada", "Sign in")
    page.goto(f"{league.get_absolute_url()}season/")
    expect(page.locator('[aria-current="date"]')).to_be_in_viewport(ratio=0.95)
    expect(page.get_by_text("Scroll sideways")).to_be_visible()
    fits = "element => element.scrollWidth <= element.clientWidth"
    assert page.locator("tbody th").last.evaluate(fits)

    page.set_viewport_size({"width": 320, "height": 568})
    expect(page.locator('[aria-current="date"]')).to_be_in_viewport(ratio=0.95)
    for size in ("100%", "200%"):
        page.evaluate("size => { document.documentElement.style.fontSize = size; }", size)
        assert page.get_by_role("navigation", name="League").evaluate(fits), size


def test_an_owner_copies_standings_adds_a_webhook_and_sees_its_test_arrive(
    new_page, settings, monkeypatch
):
    ada = make_player("ada")
    league = make_league(ada)
    play(ada, make_daily())
    page = new_page(permissions=["clipboard-read", "clipboard-write"], **PHONE)
    sign_in(page, "ada")
    page.goto(league.get_absolute_url())
    button(page, "Copy the table").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert "\n1. ada · 100 points\n" in page.evaluate("navigator.clipboard.readText()")
    page.evaluate("delete Navigator.prototype.clipboard")
    button(page, "Copy the table").click()
    expect(page.get_by_label("The table, as text for a chat")).to_be_focused()

    link(page, "Settings").click()
    with ChatServer().running() as chat:
        settings.WEBHOOK_HOSTS = [chat.host]
        monkeypatch.setenv("SSL_CERT_FILE", chat.certificate_file)
        page.get_by_label("Webhook address").fill(chat.like_slack)
        button(page, "Add webhook").click()
        button(page, "Send a test").click()
        expect(page.locator("#delivery")).to_have_text("Sending a test…")
        tasks.post_to_chats()
        expect(page.locator("#delivery")).to_contain_text("It was delivered.")
    assert "This is a test." in chat.texts[0]
    assert SECRET not in page.content()
    assert_accessible(page)
