from playwright.sync_api import expect

from puzzles.models.site import SiteDetails
from tests.browser.actions import (
    PHONE,
    assert_accessible,
    assert_on_screen,
    button,
    sign_in,
    start_daily,
)
from tests.factories import make_daily, make_player

LONGEST_NEWS = ("The spring race is on Friday at noon, in the hall. " * 6)[:279] + "."


def test_an_announcement_and_a_long_name_leave_room_for_the_board_and_a_dismissal_lasts(
    new_page, clock
):
    daily = make_daily()
    page = new_page(**PHONE)
    start_daily(page)
    board = page.locator("#board")

    SiteDetails.objects.create(name="W" * 40, announcement=LONGEST_NEWS)
    page.goto(daily.get_absolute_url())
    news = page.get_by_role("complementary", name="Announcement")
    expect(news).to_be_visible()
    expect(board.locator(".cell").first).to_be_visible()
    assert_on_screen(page, board, button(page, "Give up"))
    assert news.bounding_box()["y"] + news.bounding_box()["height"] <= 54
    assert_accessible(page)
    news.locator("p").tap()
    assert news.bounding_box()["height"] > 100

    button(page, "Dismiss the announcement").tap()
    expect(news).to_be_hidden()
    page.goto("/privacy/")
    expect(news).to_be_hidden()
    SiteDetails.objects.update(announcement="It is on Monday now.")
    page.reload()
    expect(news).to_contain_text("Monday")
    assert_accessible(page)


def test_an_owner_names_the_site_and_writes_a_page_through_an_ended_sign_in(page):
    make_player("olive", is_staff=True, is_superuser=True)
    sign_in(page, "olive")
    page.goto("/admin/")
    page.get_by_role("link", name="Site", exact=True).click()
    page.get_by_label("Name", exact=True).fill("Flip club")
    button(page, "Save").click()
    expect(page).to_have_title("The site · Flip club desk")
    assert_accessible(page)

    page.get_by_role("link", name="Edit About").click()
    editor, text = page.url, page.get_by_label("Text, in Markdown")
    text.fill("## Who we are\n\n{site} meets on *Fridays*.")
    button(page, "Preview").click()
    expect(page.locator("#preview")).to_contain_text("Flip club meets on Fridays.")
    assert_accessible(page)

    page.context.clear_cookies(name="sessionid")
    button(page, "Save").click()
    expect(page.get_by_text("Your sign-in had ended")).to_be_visible()
    sign_in(page, "olive")
    page.goto(editor)
    expect(page.get_by_text("Your unsaved changes were kept.")).to_be_visible()
    button(page, "Save").click()
    expect(page.get_by_text("The About page is saved.")).to_be_visible()
    expect(page.get_by_text("Your unsaved changes were kept.")).to_be_hidden()
    page.get_by_role("link", name="View on the site").click()
    expect(page.get_by_role("heading", name="Who we are")).to_be_visible()
