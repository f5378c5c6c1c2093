"""The service worker, against the real server on a line that really goes dead."""

import json
from contextlib import closing
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit
from uuid import UUID

import pytest
from playwright.sync_api import Error, expect

from solver import Board, solve
from tests import requirements
from tests.browser.actions import (
    DESKTOP,
    SMALL_PHONE,
    assert_accessible,
    assert_on_screen,
    button,
    choose,
    fill_account_form,
    press,
    shown_board,
    sign_in,
    start_daily,
    token,
    wait_until_saved,
    wait_until_unshielded,
)
from tests.browser.conftest import chromium
from tests.factories import PASSWORD
from tests.services.line import Line
from tests.services.site import Site, wait_for

HOME_NETWORK = "flip.test"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    hosts = f"127.0.0.1,{HOME_NETWORK}"
    folder = tmp_path_factory.mktemp("offline")
    with Site(folder, TOKENFLIP_ALLOWED_HOSTS=hosts) as running:
        yield running


@pytest.fixture
def line(site):
    line = Line(site.port)
    line.connect()
    yield line
    line.cut()


@pytest.fixture
def page(line, open_browser, console_errors):
    page = open_browser(line.url, service_workers="allow", **SMALL_PHONE)
    yield page
    page.context.close()
    console_errors[:] = [error for error in console_errors if "Failed to load" not in error]


def stored(page):
    items = page.evaluate("({...localStorage})").items()
    return {key.removeprefix("tokenflip:"): value for key, value in items}


def kinds_stored(page):
    return {key.split(":")[0] for key in stored(page)}


def until(page, condition, what):
    return wait_for(lambda: page.wait_for_timeout(20) or condition(), what, seconds=40)


def start_and_prepare(page, site):
    """Returns the attempt's id and the solution."""
    page.goto("/")
    if button(page, "Play").is_visible():
        start_daily(page)
    wait_until_unshielded(page)
    until(page, lambda: "stock" in stored(page), "the stock")
    (attempt,) = (key[5:] for key in stored(page) if key.startswith("kept:"))
    ((solution,),) = site.query(
        "SELECT solution FROM puzzles_puzzle p JOIN puzzles_attempt a ON a.puzzle_id = p.id "
        f"WHERE a.id = '{attempt.replace('-', '')}'"
    )
    return attempt.replace("-", ""), json.loads(solution)


def open_level(page, name):
    wait_until_unshielded(page)
    page.locator(f'#levels [value="{name}"]').click()
    wait_until_unshielded(page)
    return solve(Board.parse(shown_board(page))).cells


def test_a_daily_and_a_kept_board_are_finished_offline_and_saved_from_another_page(
    page, site, line
):
    attempt, (first, second, *rest) = start_and_prepare(page, site)
    press(page, first)
    wait_until_saved(page)
    line.cut()
    press(page, second)

    page.reload()
    expect(page.locator(".badge", has_text="Offline")).to_be_visible()
    expect(page.locator("#moves")).to_have_text("2")
    assert_accessible(page)
    assert_on_screen(page, page.locator("#board"), button(page, "Undo"))
    press(page, *rest)
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    expect(page.locator("#saving")).to_contain_text("If the day closes first")

    choose(page, "Another board")
    assert_accessible(page)
    cells = open_level(page, "Medium")
    press(page, cells[0])
    page.reload()
    expect(page.locator("#moves")).to_have_text("1")
    press(page, *cells[1:])
    expect(page.locator("#outcome")).to_have_text(f"Solved in {len(cells)}. That is par.")
    assert_accessible(page)
    for left_alone in ("/admin/", "/api/v1/daily/", "/accounts/data/", "/r/ABC/results.csv"):
        with pytest.raises(Error, match="ERR_"):
            page.context.new_page().goto(left_alone)

    page.goto("about:blank")
    line.connect()
    page.goto("/rules/")
    until(page, lambda: "outbox" not in kinds_stored(page), "the presses to be sent")
    assert site.query(
        "SELECT kind, state, score, on_time FROM puzzles_attempt WHERE player_id = "
        f"(SELECT player_id FROM puzzles_attempt WHERE id = '{attempt}') ORDER BY kind"
    ) == [("first", "solved", 2 + len(rest), 1), ("practice", "solved", len(cells), 0)]


def test_a_hanging_line_counts_as_none_and_yesterdays_is_not_todays(page, site, line):
    _, solution = start_and_prepare(page, site)
    press(page, solution[0])
    wait_until_saved(page)
    line.hang()
    page.goto("/")
    expect(page.locator(".badge", has_text="Offline")).to_be_visible()
    expect(page.locator("#moves")).to_have_text("1")

    line.cut()
    page.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=1))
    expect(page.locator("#day-note")).to_contain_text("day has closed")
    tomorrow = page.context.new_page()
    tomorrow.goto("/")
    expect(tomorrow.get_by_text("Today’s puzzle needs a connection")).to_be_visible()
    # Long enough for the page to clear out old games and draw itself again.
    tomorrow.wait_for_timeout(1500)
    expect(tomorrow.locator("#games")).to_contain_text("day has closed")
    expect(tomorrow.locator("#board")).to_be_hidden()
    tomorrow.get_by_text("Carry on", exact=True).click()
    expect(tomorrow.locator("#moves")).to_have_text("1")


def test_unsent_play_waits_for_its_account_and_goes_when_that_is_deleted(page, site, line):
    def leave_a_press_unsent():
        attempt, solution = start_and_prepare(page, site)
        page.context.route("**/presses/", lambda route: route.abort())
        press(page, solution[int(page.locator("#moves").inner_text())])
        token(page, solution[-1]).click(button="right")
        assert {"outbox", "kept", "pencil", "account"} <= kinds_stored(page)
        return attempt

    page.goto("/accounts/signup/")
    fill_account_form(page, "ada", "Create account")
    attempt = leave_a_press_unsent()
    adas = {key for key in stored(page) if ":" in key}
    page.context.clear_cookies(name="sessionid")
    page.goto("/accounts/signup/")
    fill_account_form(page, "grace", "Create account")
    line.cut()
    page.goto("/")
    expect(page.get_by_role("heading", name="Offline play")).to_be_visible()
    expect(page.locator("#games")).to_be_empty()
    assert "grace" not in page.content()

    line.connect()
    start_daily(page)
    token(page, 0).click(button="right")
    press(page, 1)
    page.evaluate("sessionStorage['tokenflip:pasted-2'] = JSON.stringify('a board')")
    page.goto("/accounts/delete/")
    assert len({key for key in stored(page) if ":" in key} - adas) == 3
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        button(page, "Delete my account").click()
    assert {key for key in stored(page) if ":" in key} == adas
    assert page.evaluate("sessionStorage.length") == 0

    page.context.unroute("**/presses/")
    sign_in(page, "ada")
    score = f"SELECT score FROM puzzles_attempt WHERE id = '{attempt}'"
    until(page, lambda: site.query(score) == [(1,)], "the press that waited")


def test_a_reload_offline_keeps_a_practice_board_and_returns_to_any_other_page(page, line):
    page.goto("/practice/")
    page.locator(".preset").first.click()
    wait_until_unshielded(page)
    until(page, lambda: "stock" in stored(page), "the stock")
    board = shown_board(page)
    line.cut()
    page.reload()
    expect(page.locator(".badge", has_text="Offline")).to_be_visible()
    assert shown_board(page) == board

    page.goto("/races/")
    expect(page.get_by_text("it comes back by itself")).to_be_visible()
    line.connect()
    expect(page.locator(".race-code-form")).to_be_visible()


def test_a_visitor_costs_nothing_until_they_play_and_then_is_one_guest(page, site, line):
    def players():
        return site.query("SELECT count(*) FROM players_player")[0][0]

    before = players()
    page.goto("/", wait_until="networkidle")
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    page.goto("/more/")
    expect(page.locator("#ready-offline")).to_be_visible()
    assert players() == before

    line.cut()
    page.set_viewport_size(DESKTOP["viewport"])
    page.goto("/train/")
    expect(page.locator("#no-daily")).to_be_visible()
    assert_accessible(page)
    for _ in range(2):
        press(page, *open_level(page, "Easy"))
        choose(page, "Another board")
    expect(page.locator('#levels [value="Easy"]')).to_contain_text("2 left")
    line.connect()
    expect(page.get_by_role("link", name="Go to today’s puzzle")).to_be_visible()
    expect(page.locator("#waiting")).to_be_hidden()
    assert players() == before + 1
    newest = "SELECT max(id) FROM players_player"
    states = site.query(f"SELECT state FROM puzzles_attempt WHERE player_id = ({newest})")
    assert states == [("solved",)] * 2


def test_a_new_offline_page_arrives_by_itself_and_the_game_goes_on(page, site, line):
    _, solution = start_and_prepare(page, site)
    page.evaluate("window.isSamePage = true")
    site.python(
        "from puzzles.core import site; details = site.details()\n"
        "details.name = 'Room 9'; details.save()"
    )
    page.evaluate("navigator.serviceWorker.oncontrollerchange = () => (window.isRenewed = true); 0")
    other = page.context.new_page()
    other.goto("/rules/")
    until(page, lambda: page.evaluate("window.isRenewed"), "the new worker")
    press(page, solution[0])
    wait_until_saved(page)
    assert page.evaluate("window.isSamePage")
    line.cut()
    other.goto("/")
    expect(other).to_have_title("Offline play · Room 9")
    expect(other.locator("#moves")).to_have_text("1")


def test_plain_http_on_a_home_network_plays_with_no_worker(browser, site):
    kind = browser.browser_type
    rules = f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1"
    with closing(
        kind.launch(executable_path=chromium(), args=[rules, "--no-proxy-server"])
    ) as home:
        page, errors = home.new_page(base_url=f"http://{HOME_NETWORK}:{site.port}"), []
        page.on("pageerror", lambda error: errors.append(error))
        start_daily(page)
        assert page.evaluate("navigator.serviceWorker") is None
        page.locator("#board button:not(.hole)").first.click()
        expect(page.locator("#moves")).to_have_text("1")
        wait_until_saved(page)
        page.goto("/more/")
        expect(page.locator("#never-offline")).to_be_visible()
        page.goto("/offline/")
        expect(page.get_by_role("heading", name="not available here")).to_be_visible()
        assert errors == []


def test_chromium_offers_to_install_it_from_more(browser, site, tmp_path):
    # Neither the headless shell nor a private window installs anything.
    whole = requirements.program("chromium")
    launch = browser.browser_type.launch_persistent_context
    with closing(launch(tmp_path, executable_path=whole)) as profile:
        page = profile.pages[0]
        page.goto(f"{site.url}/more/")
        devtools = profile.new_cdp_session(page)
        assert devtools.send("Page.getAppManifest")["errors"] == []
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        expect(button(page, "Install the app")).to_be_visible()
        assert_accessible(page)


def test_streams_downloads_forms_and_the_admin_go_round_the_worker(page, site, open_browser):
    start_and_prepare(page, site)
    by_worker = {}

    def note(response):
        by_worker[response.request.method, urlsplit(response.url).path] = (
            response.from_service_worker
        )

    page.on("response", note)
    page.goto("/accounts/signup/")
    fill_account_form(page, "host", "Create account")
    page.goto("/admin/login/")
    page.goto("/accounts/")
    with page.expect_download() as download:
        page.locator('[href="/accounts/data/"]').click()
    assert '"host"' in download.value.path().read_text()

    page.goto("/races/")
    choose(page, "Open the lobby")
    code = "".join(page.locator("#race-code").inner_text().split())
    racer = open_browser(site.url)
    racer.goto(f"/r/{code}/")
    racer.get_by_label("Nickname", exact=True).fill("Zuse")
    choose(racer, "Join")
    expect(page.get_by_role("main")).to_contain_text("Zuse")

    assert by_worker["GET", "/races/"]
    assert not by_worker["POST", "/accounts/signup/"]
    assert not by_worker["GET", "/admin/login/"]
    assert not by_worker["GET", f"/api/v1/races/{code}/events/"]


def test_presses_left_by_the_first_release_are_sent(page, site, line):
    attempt, solution = start_and_prepare(page, site)
    page.goto("/rules/")
    line.cut()
    page.evaluate(
        """([id, presses]) => {
            localStorage.clear();
            localStorage[`tokenflip:outbox:${id}`] = JSON.stringify({ presses, at: Date.now() });
        }""",
        [str(UUID(attempt)), solution],
    )
    page.reload()
    expect(page.get_by_role("heading", name="Offline play")).to_be_visible()
    line.connect()
    state = f"SELECT state FROM puzzles_attempt WHERE id = '{attempt}'"
    until(page, lambda: site.query(state) == [("solved",)], "the presses")
