"""Tours of what scripts draw, in any language. Each yields a name when a screen is ready."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from puzzles.learn import course
from puzzles.learn.teaching import beats_of
from puzzles.races import hosting
from solver import Board, solve
from tests.browser.actions import press, wait_until_unshielded
from tests.factories import make_daily, make_player, play, wrong_cell
from tests.pupil_factories import client_of, make_class
from tests.race_factories import make_race, play_boards, seat_guests

TYPED = ("Otter", "Heron", "ليلى")


def click(page, *selectors):
    for selector in selectors:
        see(page, selector)
        wait_until_unshielded(page)
        page.locator(f"{selector}:visible").first.click()


def see(page, selector):
    expect(page.locator(f"{selector}:visible").first).to_be_visible()


def part(name):
    return f'[data-part="{name}"]'


def solution(page, board="#board"):
    see(page, f"{board} .cell")
    wait_until_unshielded(page)
    rows = page.locator(f'{board} [role="row"]').evaluate_all(
        """rows => rows.map(row => [...row.querySelectorAll('.cell')]
             .map(cell => cell.matches('.black') ? 'b' : 'w').join(''))"""
    )
    return solve(Board.parse("/".join(rows))).cells


def enter_as(page, player):
    page.goto("/healthz")
    session = client_of(player).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": page.url}])


def daily(page):
    today = make_daily()
    play(make_player("ليلى"), today)
    _, (card,) = make_class(make_player("Heron"), "Otter")
    page.goto("/")
    see(page, "#intro-board .cell")
    yield "welcome"
    enter_as(page, card.player)
    page.goto("/")
    click(page, "#start")
    solution(page)
    press(page, wrong_cell(today.puzzle))
    yield "game"
    click(page, "#pencil")
    yield "game: pencil"
    click(page, part("guess"))
    press(page, 1, 8, 9)
    click(page, part("rub-out"))
    press(page, 2, 14, 15, 16, 17, 18)
    yield "game: guess"
    click(page, part("play-marks"))
    yield "question"
    click(page, part("question-no"), part("clear-marks"), "#pencil", "#hint")
    click(page, part("question-yes"))
    see(page, part("hint-text"))
    yield "game: hint"
    said = page.locator(part("hint-text")).inner_text()
    click(page, part("hint-other"))
    expect(page.locator(part("hint-text"))).not_to_have_text(said)
    yield "game: more of the hint"
    page.reload()
    press(page, *solution(page))
    see(page, "#explanation")
    yield "result"
    click(page, "#next")
    yield "review"
    click(page, "[data-coach]", '[data-line="next"]')
    yield "coach"


def lessons(page):
    for lesson in course.TO_PAR.lessons:
        page.goto(f"/learn/{lesson.slug}/")
        for number in range(1, len(beats_of(lesson.slug)) + 1):
            page.evaluate(f"location.hash = 'step-{number}'")
            expect(page.locator("#beat-title")).to_contain_text(str(number))
            yield f"beat: {lesson.slug} {number}"
    for slug in ("crosses", "choosing-the-edge", "sure-method", "one-guess"):
        page.goto(f"/learn/{slug}/#drill-1")
        see(page, '#drill[data-phase="playing"]')
        yield f"drill: {slug}"
    click(page, "#give-up", part("question-yes"))
    see(page, "#drill-line")
    yield "drill: given up"
    for slug in (lesson.slug for lesson in course.WHY.lessons):
        page.goto(f"/learn/{slug}/")
        see(page, ".board .cell")
        page.locator(".board .cell").first.click()
        yield f"lesson: {slug}"


def rush(page):
    page.goto("/rush/")
    click(page, "#start")
    press(page, *solution(page))
    see(page, '#rush[data-board="2"]')
    yield "game: rush"
    for number in (2, 3, 4):
        see(page, f'#rush[data-board="{number}"]')
        click(page, "#give-up")
    see(page, "#share")
    yield "rush: over"


def race(page):
    host, now = make_player("teacher"), timezone.now()
    made = make_race(host, boards=2, seconds=600, now=now)
    otter, heron, _ = seat_guests(made, *TYPED, now=now)
    address = f"/r/{made.code}/"

    def both(name, in_room, projected):
        for viewer, path, ready in ((heron, "", in_room), (host, "projector/", projected)):
            enter_as(page, viewer)
            page.goto(address + path)
            see(page, ready)
            yield f"{'projector' if path else 'race'}: {name}"

    yield from both("lobby", "#warm-up .cell", "#names li")
    enter_as(page, host)
    page.goto(address)
    see(page, "#race-code")
    yield "race: hosting"
    hosting.start(host, made, now - timedelta(seconds=30))
    made.refresh_from_db()
    play_boards(otter, made, now, 0, None)
    yield from both("running", "#board .cell", "#lanes li")
    hosting.end(host, made, timezone.now())
    yield from both("over", "#standings tr", "#podium li")


def lab(page):
    page.goto("/lab/")
    click(page, "#next")
    yield "lab: solvable"
    click(page, "#coach")
    see(page, "#coaching")
    yield "lab: coach"
    page.goto("/lab/?board=bwww/wwww/wwww/wwww")
    see(page, "#repair")
    yield "lab: unsolvable"


def offline(page):
    make_daily()
    page.goto("/")
    click(page, "#start")
    press(page, solution(page)[0])
    page.goto("/offline/")
    see(page, "#games button")
    yield "offline: menu"
    click(page, "#games button")
    presses = solution(page)
    yield "game: offline"
    press(page, *presses)
    see(page, "#ending")
    yield "offline: solved"


TOURS = (daily, lessons, rush, race, lab, offline)
