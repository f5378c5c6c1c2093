"""Ordinary actions, and impossible ids, end on a page that says what happened."""

import pytest
from django.contrib.auth.models import Group
from django.test import Client

from puzzles.models import Puzzle
from tests.desk import Desk, ahead, make_chosen, url
from tests.factories import PASSWORD, make_daily, make_player, make_puzzle, play
from tests.pack_factories import make_pack

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def landing(response):
    assert response.status_code == 200
    return response.request["PATH_INFO"], " ".join(map(str, response.context["messages"]))


def test_history_links_to_a_puzzle_only_while_it_is_there():
    desk, puzzle = Desk(), make_puzzle()
    link, pages = url("puzzle_change", puzzle.pk), ("/admin/", "/admin/admin/logentry/")
    desk.post("puzzle_change", puzzle.pk, title="Comet")
    assert [link in desk.client.get(page).text for page in pages] == [True, True]
    desk.post("puzzle_delete", puzzle.pk, post="yes")
    assert [link in desk.client.get(page).text for page in pages] == [False, False]


def test_whatever_is_done_to_a_deleted_puzzle_leads_to_a_list():
    desk, pk = Desk(), make_puzzle().pk
    Puzzle.objects.all().delete()
    for button in ("change", "delete", "history", "reveal", "test", "retry"):
        assert landing(desk.post(f"puzzle_{button}", pk)) == (
            url("puzzle_changelist"),
            "That puzzle is no longer there.",
        )
    assert "no longer there" in landing(desk.get("fill", only=pk))[1]
    assert "no longer there" in landing(desk.get("day_replace", ahead(1), puzzle=pk))[1]


def test_a_button_pressed_after_the_sign_in_has_ended_leads_back_to_its_page():
    desk, day = Desk(), make_chosen(ahead(1)).date
    desk.client.logout()
    page = url("day", day)
    asked = desk.client.post(
        url("day_clear", day), headers={"referer": f"http://testserver{page}"}, follow=True
    )
    assert "nothing was changed" in landing(asked)[1]
    signed_in = {"username": "carol", "password": PASSWORD, "next": asked.context["next"]}
    assert landing(desk.client.post("/admin/login/", signed_in, follow=True))[0] == page


@pytest.mark.parametrize("odd", ["9" * 25, "x", "\0"], ids=["huge", "text", "null"])
def test_no_impossible_id_reaches_the_database(odd):
    root = make_player("root", is_staff=True, is_superuser=True)
    play(root, make_daily())
    client = Client(raise_request_exception=False)
    client.force_login(root)
    puzzle, day, group = make_puzzle().pk, ahead(1), Group.objects.first().pk
    lists = ["puzzles/puzzle", "puzzles/batch", "puzzles/daily", "puzzles/recipe"]
    lists += ["puzzles/attempt", "players/player", "auth/group", "admin/logentry"]
    names = ("p", "o", "q", "page", "par", "player", "id", "groups__id__exact", "daily__date__gte")
    gets = [(f"{one}/", {name: odd}) for one in lists for name in (*names, "month")]
    gets += [
        ("puzzles/daily/fill/", {"only": odd}),
        (f"puzzles/daily/{day}/replace/", {"puzzle": odd}),
    ]
    own = ["change", "delete", "history", "password", "moderate/hide", "moderate/strike", "status"]
    gets += [(f"{one}/{odd}/{page}/", {}) for one in lists for page in own]
    posts = [(f"puzzles/puzzle/{odd}/{page}/", {"board": "bb/bw"}) for page in ("check", "test")]
    posts += [(f"{one}/{odd}/{page}/", {}) for one in lists for page in ("change", "stop")]
    posts += [
        (f"{one}/", {"action": "delete_selected", "_selected_action": odd, "post": "yes"})
        for one in lists
    ]
    posts += [
        ("puzzles/daily/assign/", {"day": day, "puzzle": odd}),
        ("puzzles/daily/assign/", {"day": day, "puzzle": puzzle, "expected": odd}),
        ("puzzles/daily/move/", {"source": f"{day}:{odd}", "target": f"{ahead(2)}:{odd}"}),
        ("puzzles/daily/fill/confirm/", {"slot": f"{day}:{odd}"}),
        (f"puzzles/daily/{day}/keep/", {"expected": odd}),
        (f"players/player/{root.pk}/change/", {"username": "root", "groups": odd}),
        (f"players/player/{root.pk}/change/", {"username": "root", "initial-groups": odd}),
        (f"auth/group/{group}/change/", {"name": "Editors", "permissions": odd}),
        ("auth/group/add/", {"name": "Editors", "permissions": odd}),
    ]
    failures = [
        (path, fields)
        for send, requests in ((client.get, gets), (client.post, posts))
        for path, fields in requests
        if send(f"/admin/{path}", fields).status_code >= 500
    ]
    assert failures == []


def test_each_puzzle_that_cannot_be_scheduled_has_its_own_reason():
    in_a_pack, scheduled = make_pack().puzzles()[0], make_chosen(ahead(1)).puzzle
    page = Desk().get("fill", only=[in_a_pack.pk, scheduled.pk, make_puzzle().pk])
    assert f"“{in_a_pack}” cannot be a daily: players have it in a pack." in page.text
    assert f"“{scheduled}” is already the daily of" in page.text
    assert len(page.context["matches"]) == 1


def test_deleting_a_puzzle_asks_plainly_and_has_a_way_back():
    desk, puzzle = Desk(), make_puzzle()
    ticked = {"action": "delete_selected", "_selected_action": puzzle.pk}
    for page, back in (
        (desk.get("puzzle_delete", puzzle.pk), url("puzzle_change", puzzle.pk)),
        (desk.post("puzzle_changelist", **ticked), url("puzzle_changelist")),
    ):
        assert "<h1>Delete this puzzle?</h1>" in page.text
        assert f'href="{back}">Cancel' in page.text
    assert desk.say("puzzle_delete", puzzle.pk, post="yes") == f"Deleted “{puzzle}”."
