"""axe on every route that has a page, and the pseudo-language on those that players see.

A new route is walked too, or has to be listed here.
"""

import pytest
from django.urls import reverse

from puzzles.desk.transfer import uploads
from puzzles.desk.transfer.files.reading import Options
from solver import Board, Geometry
from tests.access.people import NOBODY
from tests.access.test_routes import routes, try_once
from tests.access.who_may import WHO_MAY
from tests.access.world import World
from tests.browser.actions import SMALL_PHONE, assert_accessible
from tests.browser.proofreading import faults_of
from tests.factories import NOON, PASSWORD, TODAY, make_puzzle
from tests.league_factories import make_league

ONLY_LEAD_ON = {
    *("assignment_play", "assignment_cell"),
    *("account_anonymity", "account_revoke", "race_run", "pack_play"),
    *("account_divisions", "division_week", "pupil_account", "site_invitation"),
    *("admin:puzzles_daily_change", "admin:puzzles_batch_change"),
    *("admin:puzzles_recipe_change", "admin:puzzles_sitedetails_change"),
}


def special_addresses(world):
    """Of the pages that need more than their route's arguments."""
    puzzle = world.admin_objects["puzzle"]
    upload = uploads.keep(world.people["admin"], "a.csv", b"board\nbbb/bwb/bbb", Options(), NOON)
    ticked = {"args": [world.school_class.pk], "query": {"pupil": world.card.player.pk}}
    cup = make_league(world.people["player"], kind="cup", starts_on=TODAY, ends_on=TODAY)
    far = {"day": world.future.date, "puzzle": make_puzzle(Board(Geometry(10, 10)).press(44)).pk}
    return {
        **{name: reverse(name, args=[cup.pk]) for name in ("league_dates", "league_again")},
        "admin:puzzles_day_misfit": reverse("admin:puzzles_day_misfit", query=far),
        **{
            f"class_pupils_{action}": reverse(f"class_pupils_{action}", **ticked)
            for action in ("cards", "move", "hand_over", "delete")
        },
        "send_board": reverse("send_board", query={"board": "bbww/bwww/wwwb/wwbb"}),
        "admin:puzzles_import_preview": reverse("admin:puzzles_import_preview", args=[upload.pk]),
        "admin:puzzles_day_replace": reverse(
            "admin:puzzles_day_replace", args=[world.future.date], query={"puzzle": puzzle.pk}
        ),
    }


def just_signed_in(world, language):
    """With a guest's play in hand, so that they are asked whether to keep it."""
    client = world.client_of("guest")
    signing_in = {"login": "outsider", "password": PASSWORD}
    client.post(reverse("account_login"), signing_in, headers={"Accept-Language": language})
    return client


def just_proven(world):
    """Their ways in are shown only after they have given their password again."""
    client = world.client_of("member")
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    return client


@pytest.mark.parametrize("desk", [False, True], ids=["players", "desk"])
@pytest.mark.usefixtures("clock")
def test_every_page_is_accessible_and_translated(new_page, live_server, settings, request, desk):
    language = "de" if desk else request.getfixturevalue("pseudo")
    settings.RATE_LIMITS, settings.MAIL_ENABLED = False, True
    world = World()
    addresses = special_addresses(world)
    clients = [world.client_of("admin" if desk else "player"), world.client_of("visitor")]
    clients += [] if desk else [just_signed_in(world, language), just_proven(world)]
    pages = [new_page(**SMALL_PHONE, reduced_motion="reduce", locale=language) for _ in clients]
    for client, page in zip(clients, pages, strict=True):
        page.context.add_cookies(
            [
                {"name": name, "value": cookie.value, "url": live_server.url}
                for name, cookie in client.cookies.items()
            ]
        )

    typed = ["Reds", world.card.name, world.classmate.name, world.submission.title]
    typed += [world.token.name, world.pack.title, world.pack.description]
    unseen, faults = set(), []
    for name, pattern, placeholders in routes():
        if name.startswith("api:") or name.startswith("admin:") != desk or WHO_MAY[name] == NOBODY:
            continue
        arguments = world.arguments(name, pattern)
        url = addresses.get(name) or reverse(name, kwargs={k: arguments[k] for k in placeholders})
        for client, page in zip(clients, pages, strict=True):
            answer = try_once(client, "GET", url, None)
            if answer.status_code not in (200, 405):
                continue
            # The rest are actions, files, and parts that a page fetches.
            if answer.status_code == 200 and b"<html" in answer.getvalue():
                assert page.goto(url).ok, name
                if not desk:
                    faults += [f"{name}: {fault}" for fault in faults_of(page, typed)]
                try:
                    assert_accessible(page)
                except AssertionError as fault:
                    faults.append(f"{name}: {fault}")
            break
        else:
            unseen.add(name)

    assert not faults, "\n".join(faults)
    assert unseen == {name for name in ONLY_LEAD_ON if name.startswith("admin:") == desk}
