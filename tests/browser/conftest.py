"""Chromium against a live server. Any console error or uncaught exception fails the test."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import pseudo_language, requirements
from tests.browser.actions import DESKTOP

expect.set_options(timeout=15_000)


def chromium():
    # The same engine without the window around it, which takes most of the time to open a page.
    shell = shutil.which("chromium-headless-shell")
    return shell or requirements.program("chromium")


@pytest.fixture(scope="package")
def browser():
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop on this thread, which Django mistakes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        launched = playwright.chromium.launch(executable_path=chromium(), args=["--disable-quic"])
        yield launched
        launched.close()


@pytest.fixture
def console_errors():
    """Clear this list in a test that expects errors, such as one that goes offline."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def open_browser(browser, console_errors):
    """Opens a page on a clean profile. Options are Playwright's, such as **PHONE."""
    contexts = []

    def watch(page):
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and console_errors.append(line.text))

    def open_page(base_url, **options):
        # A worker would fetch files of its own, and hide requests from `page.route`.
        options = DESKTOP | {"service_workers": "block"} | options
        context = browser.new_context(base_url=base_url, **options)
        contexts.append(context)
        context.on("page", watch)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def new_page(live_server, transactional_db, open_browser):
    return lambda **options: open_browser(live_server.url, **options)


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def pseudo(settings, tmp_path):
    """The pseudo-language's code, for a page's `locale`."""
    pseudo_language.install(settings, tmp_path)
    return pseudo_language.CODE
