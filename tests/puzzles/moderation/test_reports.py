import json
import re

import pytest
from django.contrib.auth.models import Permission

from puzzles.accounts import lifecycle, personal_data
from puzzles.core import reasons
from puzzles.models.abuse import BlockedWords, NameReset, Report
from puzzles.moderation import cases, renaming, reporting
from puzzles.races import joining
from puzzles.standings.day_table import DayTable
from tests.api_client import Api, assert_error
from tests.factories import NOON, PASSWORD, TODAY, make_daily, make_player, play
from tests.pupil_factories import make_class
from tests.race_factories import make_race
from tests.standings import crowd, make_moderator

pytestmark = pytest.mark.usefixtures("db", "clock")

QUEUE = "/admin/puzzles/report/"
TABLE = f"/leaderboards/{TODAY}/report/"
RUDE = reasons.ABOUT_A_NAME[0]


@pytest.fixture
def moderator(client):
    client.force_login(moderator := make_moderator())
    return moderator


def waiting(moderator):
    return [
        (case.player.username, "result" if case.attempt else "name", case.flag, case.reasons)
        for case in cases.waiting_for(moderator)
    ]


def options(page):
    return dict(re.findall(r'<option value="([^"]+)"(?: selected)?>([^<]+)', page.text))


def press(client, label, reason=""):
    """The first button with this label on the queue's page, answering any question it asks."""
    link = rf'href="([^"]+)">{label}<'
    form = rf'action="([^"]+)"(?:(?!</form>).)*>{label}</button>'
    found = re.search(f"{link}|{form}", client.get(QUEUE).text, re.DOTALL)
    assert client.post(found[1] or found[2], {"reason": reason}).url == QUEUE


def test_each_account_counts_once_for_a_name_and_once_for_a_result(moderator):
    (cheat,) = crowd(make_daily(), 0)
    ada, bo = Api(make_player()), Api(make_player("bo"))
    address = f"players/{cheat.pk}/report/"
    for browser, body in [(ada, "Rude"), (ada, "Again"), (bo, "Nasty")]:
        assert browser.post(address, {"reason": body}).status_code == 204
    for body in ("Solver", "Again"):
        assert ada.post(address, {"reason": body, "date": str(TODAY)}).status_code == 204
    assert waiting(moderator) == [
        ("player0", "name", "", ["Rude", "Nasty"]),
        ("player0", "result", "", ["Solver"]),
    ]
    listed = Api(moderator).get("moderation/queue/").json()["results"]
    assert [case["result"] and case["result"]["date"] for case in listed] == [None, str(TODAY)]


def test_a_report_needs_another_player_a_reason_and_a_result_that_stands():
    ada, bo = make_player(), make_player("bo")
    browser, why = Api(ada), {"reason": "Rude"}
    assert_error(browser.post(f"players/{ada.pk}/report/", why), 400, "own_case")
    for reason in (" ", "x" * 201):
        assert browser.post(f"players/{bo.pk}/report/", {"reason": reason}).status_code == 400
    dated = why | {"date": str(TODAY)}
    assert_error(browser.post(f"players/{bo.pk}/report/", dated), 404, "not_found")
    for subject in ("name", f"result 2027-13-45 {bo.pk}", f"name {'9' * 18}"):
        page = browser.submit(f"/players/{bo.pk}/report/", subject=subject, **why)
        assert list(page.context["form"].errors) == ["subject"]
    assert not Report.objects.exists()


def test_reports_are_rate_limited():
    browser, address = Api(make_player()), f"players/{make_player('bo').pk}/report/"
    answers = [browser.post(address, {"reason": "Rude"}).status_code for _ in range(21)]
    assert answers == [204] * 20 + [429]


def test_a_profile_and_a_table_lead_to_a_form_that_offers_what_they_show(moderator):
    (other,) = crowd(make_daily(), 0)
    browser, form = Api(make_player()), f"/players/{other.pk}/report/"
    assert form in browser.client.get(other.get_absolute_url()).text
    assert TABLE in browser.client.get("/leaderboards/").text
    offered = options(browser.client.get(TABLE))
    assert list(offered.values()) == ["player0", "player0: 5 moves in 1:00"]
    assert options(browser.client.get(form)).keys() == offered.keys()
    for subject in offered:
        assert browser.submit(TABLE, subject=subject, reason="No").url == f"/leaderboards/{TODAY}/"
    assert [kind for _, kind, *_ in waiting(moderator)] == ["name", "result"]


def test_the_form_chooses_for_the_reporter_only_when_there_is_one_thing_to_report():
    other, client = make_player("bob"), Api(make_player()).client
    form = f"/players/{other.pk}/report/"
    assert f'value="name {other.pk}" selected' in client.get(form).text
    play(other, make_daily())
    assert 'value="" selected' in client.get(form).text


def test_an_anonymous_result_is_reported_without_learning_whose_it_is(moderator):
    shy, ada = make_player("Wilhelmina", stays_anonymous=True), make_player()
    attempt = play(shy, make_daily())
    browser = Api(ada)
    refusals = [
        browser.post(f"players/{pk}/report/", {"reason": "Hm", "date": str(TODAY)}).json()
        for pk in (shy.pk, 10**9)
    ]
    assert refusals[0] == refusals[1]
    page = browser.client.get(TABLE)
    assert options(page) == {f"anonymous {TODAY} 5 60000": "Anonymous: 5 moves in 1:00"}
    browser.submit(TABLE, subject=next(iter(options(page))), reason="Hm")
    assert waiting(moderator) == [("Wilhelmina", "result", "", ["Hm"])]
    download = personal_data.collect(ada, NOON)["reports_made"]
    assert download == [{"at": NOON, "about": "result", "reason": "Hm"}]
    assert "Wilhelmina" not in page.text
    assert str(attempt.pk) not in page.text


def test_a_pupils_name_is_for_their_teacher_and_hidden_from_strangers(moderator):
    _, (card, classmate) = make_class(teacher := make_player(), "Wilhelmina", "Ben")
    address, why = f"players/{card.player.pk}/report/", {"reason": "Rude"}
    assert_error(Api(make_player("stranger")).post(address, why), 404, "not_found")
    assert_error(Api(teacher).post(address, why), 400, "pupil_name")
    assert renaming.reset(moderator, [classmate.player.pk], RUDE) == 0


@pytest.mark.parametrize("label", ["Reset name", "Hide player", "Dismiss"])
def test_each_verdict_on_a_name_closes_its_case_and_can_be_undone(client, moderator, label):
    reporting.report_name(make_player(), make_player("Turnip").pk, "<b>Rude</b>", NOON)
    assert "&lt;b&gt;Rude" in client.get(QUEUE).text
    before = waiting(moderator)
    press(client, label, RUDE)
    assert waiting(moderator) == []
    press(client, "Undo")
    assert waiting(moderator) == before
    latest = client.get(QUEUE).text.partition("Latest decisions")[2]
    assert ">Undo<" not in latest
    assert re.search("Name restored|Unhidden|Reopened", latest)


def test_the_overview_counts_open_reports_for_those_who_may_decide_them(client, moderator):
    play(turnip := make_player("Turnip"), make_daily())
    reporting.report_name(ada := make_player(), turnip.pk, "Rude", NOON)
    reporting.report_result(ada, turnip.pk, TODAY, "A solver", NOON)
    assert "Reports from players waiting for a decision: 2" in client.get("/admin/").text
    assert cases.count_reports_for(ada) == 0
    for _ in range(2):
        press(client, "Dismiss")
    assert "Reports from players" not in client.get("/admin/").text
    again = client.post(f"/admin/players/player/{turnip.pk}/moderate/dismiss/", {"reason": ""})
    assert "That did not apply, so nothing was changed." in client.get(again.url).text


@pytest.mark.parametrize(("label", "ranked"), [("Strike", 0), ("Hide player", 0), ("Dismiss", 1)])
def test_each_verdict_on_a_result_closes_its_case_and_can_be_undone(
    client, moderator, label, ranked
):
    play(quick := make_player("quick"), daily := make_daily(), seconds=1)
    reporting.report_result(make_player(), quick.pk, TODAY, "Too fast", NOON)
    case = [("quick", "result", "Implausibly fast", ["Too fast"])]
    assert waiting(moderator) == case
    press(client, label, "A solver")
    assert (waiting(moderator), DayTable.of(daily).count) == ([], ranked)
    press(client, "Undo")
    assert (waiting(moderator), DayTable.of(daily).count) == (case, 1)


def test_names_that_would_now_be_refused_keep_working_and_are_listed(client, moderator):
    make_player("admin", is_staff=True)
    make_player("Turnip")
    make_player("An0nymous")
    assert waiting(moderator) == [("An0nymous", "name", "Reserved name", [])]
    assert lifecycle.authenticate("An0nymous", PASSWORD)
    press(client, "Dismiss")
    BlockedWords.objects.create(words="turnip")
    assert waiting(moderator) == [("Turnip", "name", "Has a blocked word", [])]
    press(client, "Undo")
    assert len(waiting(moderator)) == 2


def test_a_reset_tells_the_player_why_until_they_choose_another_name(moderator):
    player = make_player("Turnip")
    racer = joining.join(player, make_race(make_player()), "", NOON)
    answer = Api(moderator).post(f"moderation/players/{player.pk}/reset-name/", {"reason": RUDE})
    given = answer.json()["player"]
    racer.refresh_from_db()
    assert re.fullmatch(r"Player \d{8}", given)
    assert racer.nickname == given
    assert renaming.reset(moderator, [player.pk], RUDE) == 0

    browser = Api()
    browser.submit("/accounts/login/", login="turnip", password=PASSWORD)
    assert RUDE in browser.client.get("/leaderboards/").text
    assert RUDE not in browser.client.get("/offline/").text
    assert browser.get("me/").json()["name_reset_reason"] == RUDE
    assert (
        Api().post("account/signup/", {"name": "Turnip", "password": PASSWORD}).status_code == 400
    )
    assert_error(browser.post("account/name/", {"name": "TURNIP"}), 400, "bad_name")

    browser.post("account/name/", {"name": "Swede"})
    assert RUDE not in browser.client.get("/leaderboards/").text
    assert Api().post("account/login/", {"name": "Turnip", "password": PASSWORD}).status_code == 403
    assert_error(browser.post("account/name/", {"name": "Turnip"}), 400, "bad_name")
    renaming.undo_reset(moderator, [player.pk])
    assert browser.get("account/").json()["name"] == "Swede"
    assert browser.post("account/name/", {"name": "Turnip"}).status_code == 200


def test_only_a_standard_reason_is_translated(monkeypatch):
    monkeypatch.setattr(reasons, "gettext", str.upper)
    assert [reasons.worded(RUDE), reasons.worded("Late")] == [RUDE.upper(), "Late"]


def test_a_moderator_sees_only_what_they_may_decide_and_never_clears_themselves(moderator):
    play(quick := make_player("quick"), make_daily(), seconds=1)
    reporting.report_name(quick, moderator.pk, "Rude", NOON)
    assert_error(
        Api(moderator).post(f"moderation/players/{moderator.pk}/dismiss/"), 403, "own_case"
    )
    striker = make_player("striker", is_staff=True)
    striker.user_permissions.add(Permission.objects.get(codename="strike_attempt"))
    assert waiting(striker) == [("quick", "result", "Implausibly fast", [])]


def test_reports_go_with_either_account_and_the_reported_never_download_them(moderator):
    ada, bo, cy = (make_player(name) for name in ("ada", "bo", "cy"))
    reporting.report_name(ada, bo.pk, "From Ada", NOON)
    reporting.report_name(cy, bo.pk, "From Cy", NOON)
    renaming.reset(moderator, [bo.pk], RUDE)
    download = personal_data.collect(bo, NOON)
    assert download["name_resets"] == [{"old_name": "bo", "reason": RUDE}]
    assert "From" not in json.dumps(download, default=str)
    lifecycle.delete_account(ada, NOON)
    assert Report.objects.get().reason == "From Cy"
    lifecycle.delete_account(bo, NOON)
    assert not Report.objects.exists()
    assert not NameReset.objects.exists()
