"""Every route of a league, as an outsider and as a member who is not the owner."""

import uuid

import pytest
from django.urls import reverse

from puzzles.leagues import memberships, teams
from puzzles.leagues import urls as routes
from puzzles.models.league import League
from tests.api_client import Api
from tests.factories import NOON, TODAY, make_daily, make_player
from tests.league_factories import make_league, member_names

pytestmark = pytest.mark.usefixtures("db", "clock")

ROUTES = {
    prefix + route.name: route
    for prefix, patterns in (("", routes.pages), ("api:", routes.api))
    for route in patterns
    if "league_id" in route.pattern.converters
}
SETTINGS = ("weekdays", "webhook", "webhook_test", "webhook_remove", "options", "decider")
STEPS = ("add_owner", "remove_owner", "request", "dates", "again", "teams_edit", "team_remove")
OWNERS_ONLY = [
    ("post", "league_members"),
    *(
        (method, f"league_{step}")
        for step in ("link", "delete", "remove", "hand_over", "settings", *SETTINGS, *STEPS)
        for method in ("get", "post")
        if (method, step) != ("post", "settings")
    ),
    *((method, "api:league_webhook") for method in ("get", "post", "delete")),
    *(
        ("post", f"api:league_{step}")
        for step in ("name", "link", "owner", "weekdays", "webhook_test")
    ),
    *(("post", f"api:league_{step}") for step in ("options", "teams", "dates", "decider", "again")),
    *(
        (method, f"api:league_{step}")
        for step in ("owners", "request", "team")
        for method in ("post", "delete")
    ),
    ("delete", "api:league"),
    ("delete", "api:league_member"),
]


def call(browser, method, name, league_id, player, team=1):
    arguments = {"league_id": league_id, "player_id": player.pk, "day": TODAY, "team_id": team}
    url = reverse(name, kwargs={key: arguments[key] for key in ROUTES[name].pattern.converters})
    options = {"headers": {"X-CSRFToken": browser.csrf_token}}
    if method == "post":
        options["data"] = {"name": "Taken over", "player_id": player.pk}
        if name.startswith("api:"):
            options["content_type"] = "application/json"
    return getattr(browser.client, method)(url, **options)


def outsider(kind, league, daily):
    if kind in ("visitor", "guest"):
        browser = Api()
        if kind == "guest":
            browser.start(daily)
        return browser
    player = make_player("eve", is_staff=kind == "admin", is_superuser=kind == "admin")
    if kind == "former member":
        memberships.join(player, league.invite_code, NOON)
        memberships.leave(player, league.pk, NOON)
    return Api(player)


@pytest.mark.parametrize("kind", ["visitor", "guest", "stranger", "former member", "admin"])
def test_to_an_outsider_a_league_is_the_same_as_none(kind, settings):
    settings.RATE_LIMITS = False
    bob = make_player("bob")
    league = make_league(make_player("ada"), bob)
    browser = outsider(kind, league, make_daily())
    for name in ROUTES:
        statuses = set()
        for method in ("get", "post", "delete"):
            real = call(browser, method, name, league.pk, bob)
            assert real.status_code == call(browser, method, name, uuid.uuid4(), bob).status_code
            assert league.name not in real.text
            asks_to_sign_in = real.get("Location", "").startswith("/accounts/login/")
            if not (asks_to_sign_in and method == "post" and kind in ("visitor", "guest")):
                statuses.add(real.status_code)
        assert statuses - {405} == {404}, name
    assert member_names(league) == ["ada", "bob"]


def test_a_member_reads_everything_and_runs_nothing():
    make_daily()
    bob, cy = make_player("bob"), make_player("cy")
    league = make_league(make_player("ada"), bob, cy)
    browser = Api(bob)
    for method, name in OWNERS_ONLY:
        assert call(browser, method, name, league.pk, cy).status_code == 403, name
    for name in ROUTES:
        if ("get", name) not in OWNERS_ONLY:
            response = call(browser, "get", name, league.pk, cy)
            assert response.status_code in (200, 405), name
            assert response.status_code == 405 or "no-store" in response["Cache-Control"]
    assert member_names(league) == ["ada", "bob", "cy"]
    assert League.objects.values_list("name", "invite_code").get() == (
        league.name,
        league.invite_code,
    )


def test_names_stay_text_on_every_page():
    make_daily()
    ada, other = make_player("ada"), make_player("O'Neil")
    markup = '"><img src=x>'
    dates = {"starts_on": TODAY, "ends_on": TODAY}
    league = make_league(ada, other, name=markup, teams=[markup], kind="cup", **dates)
    browser, team = Api(ada), league.teams.get().pk
    teams.share_out(ada, league.pk, NOON)
    names = [name for name in ROUTES if ":" not in name]
    pages = [call(browser, "get", name, league.pk, other, team) for name in names]
    pages += [browser.client.get(path) for path in ("/leagues/", "/accounts/delete/")]
    pages.append(Api().client.get(league.get_invitation_url()))
    for page in pages:
        if page["Content-Type"].startswith("text/html"):
            assert "&quot;&gt;&lt;img src=x&gt;" in page.text
            assert "<img src=x>" not in page.text
            assert "O'Neil" not in page.text
