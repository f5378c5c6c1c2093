"""A race through the API, as its host and its room see it."""

import json
from datetime import timedelta

import pytest
from django.core.serializers.json import DjangoJSONEncoder
from django.utils.dateparse import parse_datetime

from puzzles.accounts import personal_data
from puzzles.models import Attempt
from puzzles.models.league import League
from puzzles.models.races import Race
from puzzles.players.models import Player
from solver import Board, solve
from tests.api_client import Api, assert_error
from tests.factories import NOON, make_player
from tests.league_factories import make_league
from tests.race_factories import GO, after, make_race

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def race():
    return make_race(make_player("host"), boards=3)


@pytest.fixture
def host(race):
    return Api(race.host)


def act(api, race, verb, **body):
    return api.post(f"races/{race.code}/{verb}/", body)


def read(api, race):
    return api.get(f"races/{race.code}/").json()


def joined(race, nickname):
    api = Api()
    assert act(api, race, "join", nickname=nickname).status_code == 200
    return api


def solve_next(api, race):
    attempt = next(each for each in read(api, race)["run"]["attempts"] if not each["outcome"])
    return api.press(attempt, list(solve(Board.from_rows(attempt["board"])).cells))


def table(api, race):
    rows = read(api, race)["standings"]
    return [(row["rank"], row["player"], row["points"], row["solved"]) for row in rows]


def test_a_race_from_nothing_to_its_results(clock):
    host = Api(make_player("host"))
    made = host.post("races/", {"count": 2, "difficulty": "easy", "seconds": 60, "name": "7B"})
    assert made.status_code == 201
    race = Race.objects.get(code=made.json()["code"])
    ada, bo = joined(race, "Ada"), joined(race, "Bo")
    lobby = read(ada, race)
    assert (lobby["name"], lobby["state"], lobby["starts_at"]) == ("7B", "waiting", None)
    assert (lobby["run"]["state"], lobby["me"]["nickname"]) == ("waiting", "Ada")

    assert_error(act(ada, race, "start"), 403, "not_host")
    started = act(host, race, "start").json()
    assert (parse_datetime(started["starts_at"]), started["run"]) == (GO, None)
    clock.move_to(after(10))
    solve_next(bo, race)
    clock.move_to(after(20))
    solve_next(ada, race)
    assert table(host, race) == [(1, "Bo", 100, 1), (2, "Ada", 100, 1)]
    solve_next(ada, race)
    assert read(ada, race)["run"]["state"] == "ended"
    assert_error(ada.get(f"races/{race.code}/results/"), 403, "withheld")

    clock.move_to(after(63))
    ended = read(bo, race)
    assert (ended["state"], ended["final"], ended["run"]["score"]) == ("ended", True, 100)
    assert table(host, race) == [(1, "Ada", 200, 2), (2, "Bo", 100, 1)]
    results = host.get(f"races/{race.code}/results/").json()
    first, second = results["boards"]
    assert [(each["player"], each["elapsed_ms"]) for each in first["solves"]] == [
        ("Bo", 10_000),
        ("Ada", 20_000),
    ]
    assert Board.from_rows(second["board"]).press(*second["solves"][0]["presses"]).is_solved
    assert (results["hardest"], second["unfinished"]) == (None, 0)


def test_no_board_is_sent_before_its_turn(clock, race, host):
    boards = [board.puzzle.rows.split("/") for board in race.boards.all()]
    ada, watcher = joined(race, "Ada"), Api()
    player = Player.objects.get(is_guest=True)

    def boards_seen(api):
        run = read(api, race)["run"]
        answers = [read(api, race), api.get(f"races/{race.code}/results/").json()]
        if run:
            download = "".join(
                personal_data.as_json(personal_data.collect(player, NOON), DjangoJSONEncoder())
            )
            answers += [api.get(f"runs/{run['id']}/").json(), json.loads(download)]
        text = json.dumps(answers, default=str)
        return [number for number, rows in enumerate(boards, 1) if json.dumps(rows) in text]

    assert boards_seen(ada) == []
    act(host, race, "start")
    clock.move_to(GO - timedelta(milliseconds=1))
    assert (boards_seen(ada), Attempt.objects.count()) == ([], 0)
    clock.move_to(GO)
    assert boards_seen(ada) == [1, 2]
    run = read(ada, race)["run"]
    assert_error(ada.press(run["attempts"][1], [0]), 409, "not_reached")
    assert_error(ada.post(f"attempts/{run['attempts'][0]['id']}/hint/"), 403, "not_offered")
    first = solve_next(ada, race).json()
    assert (boards_seen(ada), boards_seen(host), boards_seen(watcher)) == ([1, 2, 3], [], [])
    for path in (f"runs/{run['id']}/", f"attempts/{first['id']}/", f"solves/{first['id']}/"):
        assert_error(host.get(path), 404, "not_found")
    # The time is up, but a press may still count.
    clock.move_to(after(122))
    assert boards_seen(watcher) == []
    clock.move_to(after(122.1))
    assert boards_seen(watcher) == [1, 2, 3]


def test_giving_up_shows_no_solution_while_anyone_is_racing(clock, race, host):
    ada, _ = joined(race, "Ada"), joined(race, "Bo")
    act(host, race, "start")
    clock.move_to(GO)
    run = read(ada, race)["run"]
    path = f"attempts/{run['attempts'][0]['id']}/"
    ada.post(f"{path}give-up/")

    def assert_withheld():
        assert_error(ada.get(f"{path}review/"), 403, "withheld")
        assert ada.submit(f"/{path}again/").status_code == 403
        assert ada.client.get(f"/{path}result/").status_code == 403
        assert ada.client.get(f"/{path}").url == f"/races/runs/{run['id']}/"

    assert_withheld()
    solve_next(ada, race)
    solve_next(ada, race)
    assert_withheld()
    clock.move_to(after(121))
    assert_withheld()
    clock.move_to(after(123))
    assert ada.get(f"{path}review/").json()["explanation"]


@pytest.mark.parametrize(("late", "status", "points"), [(2, 200, 100), (2.01, 409, 0)])
def test_a_press_counts_for_two_seconds_past_the_end(clock, race, host, late, status, points):
    ada = joined(race, "Ada")
    act(host, race, "start")
    clock.move_to(GO)
    attempt = read(ada, race)["run"]["attempts"][0]
    clock.move_to(after(120 + late))
    assert ada.press(attempt, race.boards.first().puzzle.solution).status_code == status
    assert (read(host, race)["state"], table(host, race)[0][2]) == ("ended", points)


def test_a_resent_solve_counts_once(clock, race, host):
    ada = joined(race, "Ada")
    act(host, race, "start")
    clock.move_to(GO)
    solved = solve_next(ada, race).json()
    assert ada.press(solved, solved["presses"]).status_code == 200
    assert read(host, race)["standings"][0]["lane"] == [100]


def test_a_race_starts_by_itself_at_its_set_time_and_a_latecomer_gets_what_is_left(clock):
    host, start = Api(make_player()), NOON + timedelta(hours=1)
    order = {"count": 1, "difficulty": "easy", "seconds": 60, "starts_at": start.isoformat()}
    race = Race.objects.get(code=host.post("races/", order).json()["code"])
    early = joined(race, "Early")
    clock.move_to(start + timedelta(seconds=40))
    late = joined(race, "Late")
    runs = [read(api, race)["run"] for api in (early, late)]
    assert {parse_datetime(run["ends_at"]) for run in runs} == {start + timedelta(seconds=60)}
    assert [run["attempts"][0]["elapsed_ms"] for run in runs] == [40_000, 0]
    clock.move_to(start + timedelta(seconds=60))
    assert_error(act(Api(), race, "join", nickname="Too late"), 409, "ended")


def test_start_comes_ahead_of_a_set_time_and_only_once(clock):
    race = make_race(make_player(), starts_at=NOON + timedelta(hours=1))
    host, ada = Api(race.host), joined(race, "Ada")
    for _ in range(3):
        assert parse_datetime(act(host, race, "start").json()["starts_at"]) == GO
        clock.shift(timedelta(seconds=4))
    assert parse_datetime(read(ada, race)["run"]["ends_at"]) == after(120)


def test_the_same_key_makes_one_race_until_it_ends():
    host = Api(make_player())
    order = {"count": 1, "difficulty": "easy", "live": False, "key": "a form"}
    code = host.post("races/", order).json()["code"]
    assert host.post("races/", order).json()["code"] == code
    assert Api(make_player("bo")).post("races/", order).json()["code"] != code
    host.post(f"races/{code}/end/")
    assert host.post("races/", order).json()["code"] != code


def test_a_new_guest_whose_reply_was_lost_gets_the_same_seat(race):
    ada = joined(race, "Ada")
    seat = read(ada, race)["me"]
    del ada.client.cookies["sessionid"]
    assert act(ada, race, "join", nickname="Ada").json()["me"] == seat
    assert read(ada, race)["me"] == seat
    assert_error(act(Api(), race, "join", nickname="Ada"), 409, "nickname_taken")
    assert (race.racers.count(), Player.objects.filter(is_guest=True).count()) == (1, 1)


@pytest.mark.parametrize(
    ("nickname", "status", "code"),
    [
        *[(bad, 400, "bad_nickname") for bad in ("", " ", "<b>x</b>", "a\u202eb", "x" * 31, "...")],
        (7, 400, "invalid"),
        ("a\0", 400, "invalid"),
        *[(same, 409, "nickname_taken") for same in ("ZOË", " zoe\u0308 ", "Ｚｏë")],
    ],
)
def test_a_nickname_is_refused_with_the_reason_and_no_guest_is_made(race, nickname, status, code):
    joined(race, "Zoë")
    assert_error(act(Api(), race, "join", nickname=nickname), status, code)
    assert Player.objects.filter(is_guest=True).count() == 1


def test_a_nickname_changes_only_in_the_lobby(clock, race, host):
    ada = joined(race, "ada")
    joined(race, "Bo")
    assert_error(act(ada, race, "join", nickname="bo"), 409, "nickname_taken")
    assert act(ada, race, "join", nickname="Ada").json()["me"]["nickname"] == "Ada"
    act(host, race, "start")
    clock.move_to(GO)
    assert act(ada, race, "join", nickname="Rude").json()["me"]["nickname"] == "Ada"


def test_an_account_goes_by_its_name_unless_it_is_taken_or_anonymous(race, host):
    joined(race, "bo")
    accounts = [make_player("ada"), make_player("Bo"), make_player("cy", stays_anonymous=True)]
    for account in accounts:
        act(Api(account), race, "join")
    assert [row[1] for row in table(host, race)] == ["bo", "ada", "Player 3", "Player 4"]
    Player.objects.filter(username__in=["ada", "host"]).update(stays_anonymous=True)
    assert (table(host, race)[1][1], read(host, race)["host"]) == ("Anonymous", "Anonymous")


def test_a_locked_race_takes_nobody_new_but_its_host(race, host):
    ada, bo = joined(race, "Ada"), Api()
    assert_error(act(ada, race, "lock", locked=True), 403, "not_host")
    assert act(host, race, "lock", locked=True).json()["locked"]
    assert_error(act(bo, race, "join", nickname="Bo"), 403, "locked")
    assert [act(api, race, "join").status_code for api in (ada, host)] == [200, 200]
    act(host, race, "lock", locked=False)
    assert act(bo, race, "join", nickname="Bo").status_code == 200


def test_someone_removed_in_play_stops_and_stays_out(clock, race, host):
    ada = joined(race, "Ada")
    act(host, race, "start")
    clock.move_to(GO)
    before = read(ada, race)
    for _ in range(2):
        assert act(host, race, "remove", racer=before["me"]["id"]).json()["standings"] == []
    assert_error(ada.press(before["run"]["attempts"][0], [0]), 409, "ended")
    assert_error(act(ada, race, "join", nickname="Other"), 403, "removed")
    act(ada, race, "leave")
    assert (read(ada, race)["me"]["removed"], read(ada, race)["run"]) == (True, None)
    joined(race, "Ada")
    assert_error(act(host, race, "remove", racer=2**40), 404, "not_found")


def test_a_racer_leaves_the_lobby_but_not_a_race_in_play(clock, race, host):
    ada, bo = joined(race, "Ada"), joined(race, "Bo")
    assert act(ada, race, "leave").json()["me"] is None
    act(host, race, "start")
    clock.move_to(GO)
    assert_error(act(bo, race, "leave"), 409, "started")
    assert table(host, race) == [(1, "Bo", 0, 0)]


def test_the_host_ends_a_race_early_and_a_rematch_brings_the_room(clock, race, host):
    ada, rude = joined(race, "Ada"), joined(race, "Rude")
    act(host, race, "remove", racer=read(rude, race)["me"]["id"])
    act(host, race, "start")
    clock.move_to(after(5))
    solve_next(ada, race)
    assert_error(act(host, race, "rematch"), 409, "not_ended")
    act(host, race, "end")
    assert (read(ada, race)["state"], read(ada, race)["run"]["state"]) == ("ended", "ended")

    code = act(host, race, "rematch").json()["code"]
    assert act(host, race, "rematch").json()["code"] == read(ada, race)["rematch"] == code
    again = Race.objects.get(code=code)
    assert (again.seconds, again.board_count, again.difficulty) == (120, 3, "easy")
    assert table(host, again) == [(None, "Ada", 0, 0)]
    assert_error(act(rude, again, "join", nickname="Nice"), 403, "removed")
    act(host, again, "start")
    clock.shift(timedelta(seconds=5))
    solve_next(ada, again)
    assert table(host, again) == table(host, race) == [(1, "Ada", 100, 1)]


def test_a_league_race_is_for_its_members():
    owner, member, outsider = (make_player(name) for name in ("owner", "member", "outsider"))
    league = make_league(owner, member)
    order = {"count": 1, "difficulty": "easy", "seconds": 60, "league": str(league.pk)}
    assert_error(Api(outsider).post("races/", order), 404, "not_found")
    race = Race.objects.get(code=Api(member).post("races/", order).json()["code"])
    assert act(Api(owner), race, "join").status_code == 200
    for _ in ("with its league", "after it is deleted"):
        for api in (Api(), Api(outsider)):
            assert_error(api.get(f"races/{race.code}/"), 403, "members_only")
            assert_error(act(api, race, "join", nickname="Me"), 403, "members_only")
        League.objects.all().delete()
    assert table(Api(owner), race) == [(None, "owner", 0, 0)]
