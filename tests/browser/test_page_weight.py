from tests.browser.actions import start_daily
from tests.services.site import Site

BUDGET = 75_000


def test_the_play_page_is_small_and_all_from_this_host(open_browser, tmp_path):
    with Site(tmp_path) as site:
        page, requests = open_browser(site.url), []
        page.on("requestfinished", lambda request: requests.append(request))
        start_daily(page)
        page.wait_for_load_state("networkidle")
        assert any(request.url.endswith(".js") for request in requests)
        assert all(request.url.startswith(site.url) for request in requests)
        sizes = [request.sizes() for request in requests]
        assert (
            sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) < BUDGET
        )
        page.close()
