import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command

from puzzles.accounts import idle_guests, lifecycle
from puzzles.daily import recipes
from puzzles.models import Daily, Puzzle, Recipe
from puzzles.models.candidates import Batch
from puzzles.players.models import Player
from puzzles.seeding import ROLES
from tests.desk import Desk, ahead, make_chosen, make_staff, url
from tests.factories import NOON, make_daily, make_player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def desk_addresses(puzzle):
    """Every route of the desk, so that a new one cannot be left out."""
    batch = Batch.objects.create(wanted=1)
    samples = {Puzzle: puzzle.pk, Batch: batch.pk, Daily: puzzle.daily.pk, Recipe: 1}
    for model, pk in samples.items():
        for route in admin.site.get_model_admin(model).get_urls():
            if route.name:
                kinds = {"day": ahead(1), "upload_id": "00000000-0000-0000-0000-000000000000"}
                values = [kinds.get(name, pk) for name in route.pattern.converters]
                yield url(route.name.removeprefix("puzzles_"), *values)


@pytest.mark.parametrize("role", ROLES)
def test_each_role_exists_from_the_start_with_only_its_permissions(role):
    assert make_staff(role=role).get_all_permissions() == set(ROLES[role])


def test_migrating_again_keeps_a_sites_own_changes():
    Recipe.objects.filter(weekday=0).update(max_par=6)
    extra = Permission.objects.get(codename="view_group")
    Group.objects.get(name="Curator").permissions.set([extra])
    call_command("migrate", verbosity=0)
    assert [recipe.summary for recipe in recipes.week()[::6]] == [
        "4×4 to 5×5, par 3–6, crosses",
        "7×7, symmetric, a picture, par 12–16, one guess to deep",
    ]
    assert Recipe.objects.count() == 7
    assert make_staff().get_all_permissions() == {"auth.view_group"}


@pytest.mark.parametrize("role", ["Moderator", None])
def test_other_staff_are_refused_at_every_route_of_the_desk(role):
    desk = Desk(make_staff(role=role), shows_boards=True)
    addresses = list(desk_addresses(make_chosen(ahead(1)).puzzle))
    assert len(addresses) > 25
    for address in addresses:
        assert desk.client.get(address).status_code in (403, 405), address
        assert desk.client.post(address).status_code in (403, 405), address
    assert 'class="thumbnail' not in desk.client.get("/admin/").text
    assert not desk.previewed


def test_a_player_is_sent_to_sign_in_from_every_route():
    desk = Desk(make_player())
    for address in desk_addresses(make_chosen(ahead(1)).puzzle):
        assert desk.client.post(address).url.startswith("/admin/login/"), address


def test_someone_who_may_only_view_can_change_nothing():
    viewer = make_staff(role=None)
    viewer.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    desk, puzzle, today = (
        Desk(viewer, shows_boards=True),
        make_chosen(ahead(1)).puzzle,
        make_daily(),
    )
    for page in [
        ("daily_changelist",),
        ("day", ahead(1)),
        ("puzzle_change", puzzle.pk),
        ("recipe_changelist",),
    ]:
        assert desk.get(*page).status_code == 200
    for change in [
        ("day_clear", ahead(1)),
        ("day_void", today.date),
        ("puzzle_change", puzzle.pk),
        ("puzzle_changelist",),
        ("batch_changelist",),
        ("batch_add",),
        ("recipe_changelist",),
        ("fill_confirm",),
    ]:
        assert desk.post(*change).status_code == 403, change


def test_a_curator_cannot_read_emails_make_staff_or_read_moderation():
    ada = make_player(email="ada@example.org")
    moderator = Desk(make_staff("mo", "Moderator"))
    hide = {"action": "hide", "_selected_action": ada.pk, "reason": "Rude name", "post": "yes"}
    moderator.client.post("/admin/players/player/", hide)
    assert "Rude name" in moderator.client.get("/admin/admin/logentry/").text

    client = Desk().client
    for address in (
        "players/player/",
        f"players/player/{ada.pk}/change/",
        "auth/group/",
        "puzzles/attempt/",
    ):
        assert client.get(f"/admin/{address}").status_code == 403
    assert (
        client.post(f"/admin/players/player/{ada.pk}/change/", {"is_staff": "on"}).status_code
        == 403
    )
    assert client.get("/admin/account/emailaddress/").status_code == 404
    assert client.get("/admin/admin/logentry/?user__email__startswith=a").status_code == 400
    for address in ("/admin/", "/admin/admin/logentry/"):
        assert "Rude name" not in client.get(address).text


def test_the_history_outlives_its_author_without_their_name():
    carol, day = Desk(), make_chosen(ahead(1))
    carol.post("day_clear", day.date, expected=day.puzzle_id)
    lifecycle.delete_account(carol.player, NOON)
    Player.objects.create_guest()
    assert idle_guests.remove_some(NOON + 2 * idle_guests.IDLE_LIMIT) == 1

    client = Desk(make_staff("dan")).client
    for address in ("/admin/", "/admin/admin/logentry/", url("day", day.date)):
        page = client.get(address).text
        assert "off the calendar" in page
        assert "A deleted account" in page
        assert "carol" not in page


@pytest.mark.parametrize(
    ("query", "status"), [(f"user={10**25}", 400), (f"id__in={10**25}", 400), ("q=a&o=2&p=1", 200)]
)
def test_the_history_can_be_searched_and_sorted_but_takes_no_filter(query, status):
    assert Desk().client.get(f"/admin/admin/logentry/?{query}").status_code == status
