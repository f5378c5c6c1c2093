import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client

from puzzles.boards import examples
from puzzles.models import Puzzle
from puzzles.models.submissions import Submission
from puzzles.packs import editing
from puzzles.submissions import deciding, sending
from solver import Board, Geometry
from solver.shapes import with_shape
from tests.api_client import Api, assert_error
from tests.desk import ahead, make_chosen
from tests.factories import NOON, days_ago, make_daily, make_player, make_puzzle

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

BOARD = "bbwwww/bwwwww/wwwwbw/wwwbbb"
MIRRORED = "wwwwbb/wwwwwb/wbwwww/bbbwww"


@pytest.fixture
def api():
    make_daily()
    return Api(make_player())


def send(api, board=BOARD, title="Two lamps", **more):
    return api.post("submissions/", {"board": board, "title": title, **more})


def numbered(number):
    """A different board for each number."""
    return str(Board(Geometry(7, 3), 0).press(0, *range(7, 7 + number)))


def test_a_board_is_verified_and_waits_out_of_the_library(api):
    sent = send(api, title="  Two \n lamps ").json()
    assert (sent["title"], sent["par"], sent["state"]) == ("Two lamps", 2, "waiting")
    assert api.get("submissions/").json() == {"results": [sent]}
    assert not Puzzle.objects.filter(rows=BOARD).exists()
    assert Api(make_player("bob")).get("submissions/").json() == {"results": []}


@pytest.mark.parametrize(
    ("board", "title", "status", "code"),
    [
        ("bwwww/wwwww/wwwww/wwwww/wwwww", "A", 400, "unsolvable"),
        ("www/www", "A", 400, "already_solved"),
        ("bbwwwwwwwww/bwwwwwwwwww", "A", 400, "bad_size"),
        (BOARD, "\u200b", 400, "bad_title"),
        (BOARD, "a\u202eb", 400, "bad_title"),
        (BOARD, "a" * 81, 400, "invalid"),
        (str(examples.SAMPLE), "A", 409, "duplicate"),
    ],
)
def test_what_cannot_be_a_puzzle_is_refused(api, board, title, status, code):
    assert_error(send(api, board, title), status, code)
    assert not Submission.objects.exists()


def test_a_board_that_players_have_seen_is_a_duplicate_however_it_is_turned():
    make_daily(days_ago(3), BOARD)
    today = make_daily()
    pack = editing.create("Lamps", "", [make_puzzle(numbered(2))], NOON)
    editing.publish(pack, NOON)
    api = Api(make_player())
    assert send(api, MIRRORED).json()["detail"].endswith("was Puzzle 1.")
    assert send(api, numbered(2)).json()["detail"].endswith("is in the pack “Lamps”.")
    assert_error(send(api, today.puzzle.rows), 403, "open_daily")


def test_nothing_that_a_sender_sees_shows_what_the_curators_hold(api):
    def everything_seen():
        page = f"/lab/send/?board={MIRRORED}"
        answers = [
            api.client.get(page),
            api.submit(page, title="Two lamps"),
            send(api, MIRRORED),
            send(api, MIRRORED, "Again"),
            api.client.get("/lab/sent/"),
            api.get("submissions/"),
        ]
        # Tokens are random, and PostgreSQL gives no id twice.
        varying = r'value="\w{64}"|"id":\d+|sent/\d+/'
        return [(one.status_code, re.sub(varying, "", one.text)) for one in answers]

    situations = [
        lambda: None,
        lambda: make_daily(ahead(1), BOARD, published=False),
        lambda: make_chosen(ahead(9), BOARD),
        lambda: editing.create("Draft", "", [make_puzzle(BOARD)], NOON),
        lambda: sending.send(make_player("bob"), Board.parse(BOARD), "Bob's", NOON),
    ]
    seen = []
    for arrange in situations:
        with transaction.atomic():
            arrange()
            seen.append(everything_seen())
            transaction.set_rollback(True)
    assert [status for status, _ in seen[0]] == [200, 302, 201, 409, 200, 200]
    assert seen == [seen[0]] * len(situations)


def test_a_repeated_request_sends_one_board(api):
    assert send(api).json() == send(api).json()
    assert send(api, MIRRORED, "Other").json()["detail"] == (
        "You have already sent this board, as “Two lamps”."
    )
    assert Submission.objects.count() == 1


def test_five_may_wait_and_ten_be_sent_in_a_day(api, clock):
    for number in range(5):
        send(api, numbered(number))
    assert_error(send(api), 409, "too_many_submissions")
    assert "5 boards waiting" in api.client.get(f"/lab/send/?board={BOARD}").text
    for number in range(5):
        waiting = Submission.objects.waiting().order_by("pk").first()
        api.submit(f"/lab/sent/{waiting.pk}/withdraw/")
        assert send(api, numbered(number), "Mended").status_code == 201
    deciding.decline(Submission.objects.waiting().first(), "No.", NOON)
    assert "10 boards in 24 hours" in send(api).json()["detail"]
    clock.shift(timedelta(days=1))
    assert send(api).status_code == 201


def test_a_board_that_has_been_answered_cannot_be_withdrawn(api):
    submission = Submission.objects.get(pk=send(api).json()["id"])
    deciding.decline(submission, "Too <b>easy</b>.", NOON)
    api.submit(f"/lab/sent/{submission.pk}/withdraw/")
    page = api.client.get("/lab/sent/").text
    assert "it cannot be withdrawn" in page
    assert "Too &lt;b&gt;easy&lt;/b&gt;." in page


@pytest.mark.parametrize(
    "geometry",
    [
        Geometry(4, 5, wrap=True),
        with_shape(Geometry(4, 5), "knight"),
        Board.from_rows(["ww", "ww"], shapes=[[0, 3], [1], [2], [3]]).geometry,
    ],
    ids=["wrap", "knight", "own shapes"],
)
def test_a_twist_goes_from_the_link_to_the_submission_and_back(api, geometry):
    board = Board(geometry, 0).press(0, 1)
    submission = sending.send(make_player("bob"), board, "Twist", NOON)
    api.submit(f"/lab/send/?{submission.lab_query}", title="Twist")
    assert [one.as_sent.board for one in Submission.objects.all()] == [board, board]


def test_a_sign_in_that_has_ended_loses_neither_board_nor_title():
    make_daily()
    client = Client()
    login = client.post(f"/lab/send/?board={BOARD}", {"title": "A & B"}, follow=True)
    client.force_login(make_player())
    page = client.get(login.context["redirect_field_value"])
    assert (page.context["puzzle"].rows, page.context["form"]["title"].value()) == (BOARD, "A & B")
    assert not Submission.objects.exists()
