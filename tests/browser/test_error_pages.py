import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, assert_accessible


@pytest.mark.urls("tests.tokenflip_site.faulty_urls")
def test_error_pages_are_accessible_and_lead_back_to_the_puzzle(new_page, console_errors):
    page = new_page(**PHONE)
    for status, path in [(404, "/nowhere/"), (429, "/fail/429/"), (500, "/fail/500/")]:
        assert page.goto(path).status == status
        expect(page.get_by_role("link", name="Go to today’s puzzle")).to_be_visible()
        assert_accessible(page)
    assert len(console_errors) == 3, "Only the three statuses themselves"
    console_errors.clear()
