"""Nobody decides their own case, locks the site, or undoes a colleague unawares."""

import pytest
from django.contrib.auth.models import Group, Permission

from puzzles.accounts import lifecycle
from puzzles.core.errors import Conflict
from puzzles.models import Attempt
from puzzles.moderation import verdicts
from puzzles.players.models import Player
from tests.desk import as_shown, make_staff
from tests.factories import NOON, make_daily, make_player, play
from tests.standings import make_moderator

pytestmark = pytest.mark.usefixtures("db", "clock")

PLAYERS = "/admin/players/player/"
RESULTS = "/admin/puzzles/attempt/"


@pytest.fixture
def root(client):
    root = make_player("root", is_staff=True, is_superuser=True)
    client.force_login(root)
    return root


@pytest.mark.parametrize("verb", ["approve", "restore", "unhide"])
def test_a_moderator_decides_nothing_in_their_own_favour(client, root, verb):
    moderator = make_moderator()
    result = play(moderator, make_daily(), seconds=1)
    page, api, pk = RESULTS, "results", result.pk
    if verb == "restore":
        verdicts.strike(root, [pk], "Too fast", NOON)
    elif verb == "unhide":
        page, api, pk = PLAYERS, "players", moderator.pk
        verdicts.hide(root, [pk], "A bot")
    state = Attempt.objects.values_list("approved", "struck_at", "player__is_hidden")
    before, route = state.get(), f"/api/v1/moderation/{api}/{pk}/{verb}/"
    client.force_login(moderator)

    assert f"moderate/{verb}/" not in client.get(f"{page}{pk}/change/").text
    ticked = {"action": verb, "_selected_action": pk, "reason": ""}
    for address in (page, f"{page}{pk}/moderate/{verb}/"):
        assert "Ask another moderator" in client.post(address, ticked, follow=True).text
    answer = client.post(route, {}, content_type="application/json")
    assert (answer.status_code, answer.json()["code"]) == (403, "own_case")
    assert state.get() == before

    client.force_login(root)
    client.post(route, {}, content_type="application/json")
    assert state.get() != before


def test_the_only_superuser_stays_one_until_there_is_another(client, root):
    make_player("asleep", is_staff=True, is_superuser=True, is_active=False)
    own = f"{PLAYERS}{root.pk}/"
    opened = as_shown(client.get(f"{own}change/"))
    without = {
        box: {name: value for name, value in opened.items() if name != box}
        for box in ("is_superuser", "is_staff", "is_active")
    }
    for address, fields in [
        *((f"{own}change/", fields) for fields in without.values()),
        (f"{own}password/", {"usable_password": "false", "unset-password": "yes"}),
        (f"{own}delete/", {"post": "yes"}),
        (PLAYERS, {"action": "delete_selected", "_selected_action": root.pk, "post": "yes"}),
    ]:
        assert "without a superuser" in client.post(address, fields, follow=True).text, address
    with pytest.raises(Conflict, match="without a superuser"):
        lifecycle.delete_account(root, NOON)

    Player.objects.update(is_active=True)
    assert client.post(f"{own}change/", without["is_superuser"], follow=True).status_code == 200
    assert not Player.objects.get(pk=root.pk).is_superuser


def test_an_old_page_does_not_give_back_a_power_that_was_just_taken(client, root):
    moderator = make_staff("mod", "Moderator")
    page = f"{PLAYERS}{moderator.pk}/change/"
    opened = as_shown(client.get(page))
    moderator.groups.clear()
    Player.objects.filter(pk=moderator.pk).update(is_staff=False)

    conflict = client.post(page, opened | {"email": "mod@example.org"})
    assert "Can enter the admin is now off. Groups is now empty." in conflict.text
    client.post(page, as_shown(conflict))
    moderator.refresh_from_db()
    assert (moderator.email, moderator.is_staff) == ("mod@example.org", False)
    assert not moderator.groups.exists()


def test_a_role_that_was_edited_meanwhile_is_a_conflict(client, root):
    role = Group.objects.get(name="Moderator")
    page = f"/admin/auth/group/{role.pk}/change/"
    opened = as_shown(client.get(page))
    role.permissions.clear()
    assert "Permissions is now empty" in client.post(page, opened | {"name": "Referee"}).text


def test_a_role_is_offered_the_desks_permissions_and_keeps_any_other(client, root):
    role = Group.objects.create(name="Editors")
    role.permissions.add(Permission.objects.get(codename="view_session"))
    page = client.get(f"/admin/auth/group/{role.pk}/change/").text
    assert [page.count(name) for name in ("Can add pack", "Can view session")] == [1, 1]
    assert "Can add session" not in page


def test_the_second_moderator_is_shown_the_firsts_reason(client, root):
    ada = make_player()
    verdicts.hide(make_moderator(), [ada.pk], "A bot")
    answer = client.post(f"{PLAYERS}{ada.pk}/moderate/hide/", {"reason": "Rude"}, follow=True)
    assert "Hidden: A bot" in answer.text
