"""The page that a browser keeps follows the language, and leaves a private site with its reader."""

from puzzles.models.site import SiteDetails
from tests.browser.actions import button, sign_in
from tests.factories import make_player
from tests.services.site import wait_for

KEPT_LANGUAGE = """async () => {
  const cacheName = (await caches.keys()).at(-1);
  const kept = cacheName && await caches.match("/offline/", { cacheName, ignoreVary: true });
  return cacheName ? kept?.headers.get("Content-Language") : "nothing";
}"""


def wait_until_kept(page, language):
    wait_for(lambda: page.evaluate(KEPT_LANGUAGE) == language, f"{language} to be kept", seconds=40)


def test_the_kept_page_follows_the_language_and_goes_at_sign_out(new_page):
    SiteDetails.objects.create(is_private=True)
    make_player("ann")
    page = new_page(service_workers="allow")
    sign_in(page, "ann")
    page.goto("/offline/")
    wait_until_kept(page, "en")

    page.goto("/language/")
    page.locator('button[value="fr"]').click()
    wait_until_kept(page, "fr")

    page.goto("/accounts/logout/")
    page.locator('form[action$="/logout/"] button').click()
    button(page, "Sign in").wait_for()
    wait_until_kept(page, "nothing")
