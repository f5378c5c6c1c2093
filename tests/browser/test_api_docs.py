from playwright.sync_api import expect

from tests.browser.actions import assert_accessible, button


def test_the_docs_render_and_try_a_request_under_the_csp(page):
    page.goto("/api/docs/")
    for group in ("daily", "practice"):
        page.locator(f"#operations-tag-{group}").click()
    expect(page.get_by_text("Start or resume a daily")).to_be_visible()
    assert_accessible(page)
    page.get_by_text("Start an unranked attempt").click()
    button(page, "Try it out").click()
    page.locator("textarea").fill('{"board": "bb/bw"}')
    button(page, "Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"par": 1')
