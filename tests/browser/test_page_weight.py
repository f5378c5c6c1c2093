import requests
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.actions import token
from tests.services.site import Site

BUDGET = 75_000


def page_size(site, language):
    """As it is sent. Only the page differs between languages, and it holds the scripts' words."""
    answer = requests.get(site.url, headers={"Accept-Language": language}, timeout=30)
    assert answer.headers["Content-Language"] == language
    return int(answer.headers["Content-Length"])


def test_the_play_page_is_small_in_its_heaviest_language_and_all_from_this_host(
    open_browser, tmp_path
):
    with Site(tmp_path) as site:
        heaviest = max(dict(settings.LANGUAGES), key=lambda language: page_size(site, language))
        page, fetched = open_browser(site.url, locale=heaviest), []
        page.on("requestfinished", lambda request: fetched.append(request))
        page.goto("/")
        expect(page.locator("html")).to_have_attribute("lang", heaviest)
        page.locator("#start").click()
        expect(token(page, 0)).to_be_visible()
        page.wait_for_load_state("networkidle")
        assert any(request.url.endswith(".js") for request in fetched)
        assert all(request.url.startswith(site.url) for request in fetched)
        sizes = [request.sizes() for request in fetched]
        assert (
            sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) < BUDGET
        )
        page.close()
