import pytest
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType

from puzzles.accounts import tokens
from puzzles.models import Attempt
from puzzles.moderation import verdicts
from puzzles.moderation.admin import base
from puzzles.play import attempts
from puzzles.players.models import Player
from puzzles.standings.day_table import DayTable
from tests.factories import NOON, PASSWORD, make_daily, make_player, make_puzzle, play
from tests.standings import assert_equal_to_a_rebuild, crowd, make_moderator

pytestmark = pytest.mark.usefixtures("db", "clock")

PLAYERS = "/admin/players/player/"
RESULTS = "/admin/puzzles/attempt/"


@pytest.fixture
def moderator(client):
    moderator = make_moderator()
    client.force_login(moderator)
    return moderator


@pytest.fixture
def superuser(client):
    superuser = make_player("root", is_staff=True, is_superuser=True)
    client.force_login(superuser)
    return superuser


def found(response):
    return list(response.context["cl"].result_list)


def test_an_action_asks_for_a_reason_and_then_hides_the_chosen(client, moderator):
    daily = make_daily()
    players = crowd(daily, 0, 0, 1)
    choice = {"action": "hide", "_selected_action": [players[0].pk, players[1].pk]}

    assert "Reason" in client.post(PLAYERS, choice | {"index": 0}).text
    assert (
        "required"
        in client.post(PLAYERS, choice | {"reason": " "}).context["form"].errors["reason"][0]
    )
    assert DayTable.of(daily).count == 3
    assert "Hid 2 players." in client.post(PLAYERS, choice | {"reason": "Bots"}, follow=True).text
    assert DayTable.of(daily).count == 1
    assert "Hidden: Bots" in client.get(f"{PLAYERS}{players[0].pk}/history/").text

    client.post(PLAYERS, choice | {"action": "unhide", "reason": ""})
    assert DayTable.of(daily).count == 3


def test_too_many_at_once_are_refused(client, moderator, monkeypatch):
    monkeypatch.setattr(base, "MOST_AT_ONCE", 1)
    choice = {"action": "hide", "_selected_action": [make_player().pk, moderator.pk]}

    assert "at most 1" in client.post(PLAYERS, choice | {"reason": "Bots"}, follow=True).text
    assert not Player.objects.filter(is_hidden=True).exists()


def test_a_fast_solve_is_struck_and_restored_from_its_own_page(client, moderator):
    daily = make_daily()
    crowd(daily, 0)
    fast = play(make_player(), daily, seconds=1)
    page = f"{RESULTS}{fast.pk}/"
    assert found(client.get(RESULTS, {"review": "fast"})) == [fast]
    assert f"{page}moderate/strike/" in client.get(f"{page}change/").text

    client.post(f"{page}moderate/strike/", {"reason": "One second"})
    assert DayTable.of(daily).count == 1
    assert found(client.get(RESULTS, {"review": "fast"})) == []
    assert found(client.get(RESULTS, {"review": "struck"})) == [fast]
    assert "Struck: One second" in client.get(f"{page}history/").text

    client.post(f"{page}moderate/restore/", {"reason": ""})
    assert DayTable.of(daily).count == 2


def test_reviewed_solves_leave_the_list_once_approved(client, moderator):
    daily = make_daily()
    one, other = (play(make_player(name), daily, seconds=1) for name in ("one", "other"))
    fair = play(make_player("fair"), daily, seconds=60)
    pages = [client.get(f"{RESULTS}{each.pk}/change/").text for each in (one, fair)]
    assert ["moderate/approve/" in page for page in pages] == [True, False]

    chosen = {"action": "approve", "_selected_action": [one.pk, fair.pk], "reason": ""}
    assert (
        "Approved 1 result. It did not apply to 1."
        in client.post(RESULTS, chosen, follow=True).text
    )
    assert found(client.get(RESULTS, {"review": "fast"})) == [other]
    assert found(client.get(RESULTS, {"review": "approved"})) == [one]
    assert DayTable.of(daily).count == 3


def test_a_moderator_can_neither_read_nor_search_emails(client, moderator):
    ada = make_player(email="ada@example.org")

    assert found(client.get(PLAYERS, {"q": "AD"})) == [ada]
    assert found(client.get(PLAYERS, {"q": "example.org"})) == []
    for path in (PLAYERS, f"{PLAYERS}{ada.pk}/change/"):
        assert "example.org" not in client.get(path).text
    assert client.get(PLAYERS, {"email__startswith": "a"}).status_code == 400
    assert client.get(RESULTS, {"player__email": ada.email}).status_code == 400


def test_no_permission_short_of_superuser_manages_accounts(client, moderator):
    moderator.user_permissions.set(Permission.objects.all())
    own = f"{PLAYERS}{moderator.pk}/"

    for path in (f"{own}change/", f"{own}password/", f"{own}delete/", f"{PLAYERS}add/"):
        assert client.post(path, {"username": "mod", "is_superuser": "on"}).status_code == 403


def test_other_staff_cannot_moderate(client):
    result = play(make_player(), make_daily())
    client.force_login(make_player("curator", is_staff=True))

    for path in (PLAYERS, RESULTS):
        assert client.get(path).status_code == 403
    for path in (
        f"{PLAYERS}{result.player_id}/moderate/hide/",
        f"{RESULTS}{result.pk}/moderate/strike/",
    ):
        assert client.post(path, {"reason": "Why"}).status_code == 403


def test_presses_wait_for_the_moderators_own_attempt(client, moderator):
    daily = make_daily()
    result = play(make_player(), daily)
    row, column = divmod(result.presses[0], daily.puzzle.width)
    first_press, page = f"column {column + 1}, row {row + 1}", f"{RESULTS}{result.pk}/change/"

    assert first_press not in client.get(page).text
    assert client.get(RESULTS, {"presses__0": result.presses[0]}).status_code == 400
    play(moderator, daily)
    assert first_press in client.get(page).text


def test_only_first_attempts_are_listed_and_none_can_be_changed(client, superuser):
    result = play(make_player(), make_daily())
    attempts.start(superuser, make_puzzle(), Attempt.Kind.TEST, NOON)

    assert found(client.get(RESULTS)) == [result]
    assert found(client.get(RESULTS, {"player": result.player_id, "q": "ADA"})) == [result]
    for path in ("add/", f"{result.pk}/change/", f"{result.pk}/delete/"):
        assert client.post(RESULTS + path, {"score": 1}).status_code == 403


@pytest.mark.parametrize("path", [PLAYERS, RESULTS])
def test_a_search_for_an_unstorable_character_finds_nothing(client, moderator, path):
    play(make_player(), make_daily())
    assert client.get(path, {"q": "a\0"}, follow=True).status_code == 200


def test_a_superuser_adds_an_account_and_makes_it_staff(client, superuser):
    passwords = {"usable_password": "true", "password1": PASSWORD, "password2": PASSWORD}
    client.post(f"{PLAYERS}add/", {"username": "Zoë Ng"} | passwords)
    zoe, group = Player.objects.named("zoë ng").get(), Group.objects.create(name="Editors")
    for name in ("Zoë Ng", "ZOË NG"):
        assert "taken" in client.post(f"{PLAYERS}add/", {"username": name} | passwords).text
    verdicts.hide(superuser, [zoe.pk], "A bot")

    fields = {"username": "Zoë", "email": "Zoe@example.org", "is_active": "on", "is_staff": "on"}
    client.post(f"{PLAYERS}{zoe.pk}/change/", fields | {"groups": [group.pk]})

    zoe = Player.objects.named("zoë").get()
    assert (zoe.is_staff, zoe.is_hidden, list(zoe.groups.all())) == (True, True, [group])
    assert zoe.check_password(PASSWORD)
    assert found(client.get(PLAYERS, {"q": "zoe@example"})) == [zoe]


def test_a_password_set_by_a_superuser_revokes_the_players_tokens(client, superuser):
    ada, password = make_player(), "a-new-long-password"
    tokens.create(ada, "script", PASSWORD, NOON)

    fields = {"usable_password": "true", "password1": password, "password2": password}
    client.post(f"{PLAYERS}{ada.pk}/password/", fields)

    ada.refresh_from_db()
    assert ada.check_password(password)
    assert not ada.api_tokens.exists()


def test_deleting_players_takes_them_off_the_tables(client, superuser):
    daily = make_daily()
    one, other, last = crowd(daily, 0, 0, 1)

    assert "every result" in client.get(f"{PLAYERS}{one.pk}/delete/").text
    client.post(f"{PLAYERS}{one.pk}/delete/", {"post": "yes"})
    client.post(PLAYERS, {"action": "delete_selected", "_selected_action": other.pk, "post": "yes"})

    assert [(row.rank, row.player_id) for row in DayTable.of(daily).rows()] == [(1, last.pk)]
    assert_equal_to_a_rebuild()


@pytest.mark.parametrize("odd_id", ["x", "9" * 25])
def test_an_id_that_cannot_exist_is_refused(client, moderator, odd_id):
    for url, action in [(PLAYERS, "hide"), (RESULTS, "strike")]:
        assert client.post(url, {"action": action, "_selected_action": odd_id}).status_code == 400
    assert client.get(RESULTS, {"player": odd_id}).status_code in (302, 400)


def test_the_admin_links_to_a_profile_and_looks_up_no_other_object(client, moderator):
    ada = make_player()
    attempt = play(ada, make_daily())
    assert f'href="/players/{ada.pk}/"' in client.get(f"{PLAYERS}{ada.pk}/change/").text
    kind = ContentType.objects.get_for_model(Attempt).pk
    for key in (attempt.pk, "x"):
        assert client.get(f"/admin/r/{kind}/{key}/").status_code == 404
