"""Where a race's boards come from, and what is refused."""

import json
from datetime import timedelta

import pytest

from puzzles.models import Daily, Puzzle
from puzzles.models.races import Race
from puzzles.models.submissions import Submission
from puzzles.play import attempts
from puzzles.races import choosing, joining
from solver import Board, Geometry
from solver.shapes import with_shape
from tests.api_client import Api, assert_error
from tests.factories import NOON, TODAY, make_daily, make_player, wrong_cell
from tests.pack_factories import make_pack
from tests.race_factories import make_race

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
FRESH = {"count": 2, "difficulty": "easy", "seconds": 60}


@pytest.fixture
def host():
    return Api(make_player())


def boards_of(answer):
    assert answer.status_code == 201, answer.content
    return [each.puzzle.board for each in Race.objects.get(code=answer.json()["code"]).boards.all()]


@pytest.mark.parametrize("difficulty", choosing.LEVELS)
def test_fresh_boards_differ_and_are_as_hard_as_asked(difficulty):
    count = choosing.MAX_BOARDS if difficulty == "easy" else 2
    puzzles = choosing.fresh(count, difficulty, NOON).puzzles
    assert len({puzzle.key for puzzle in puzzles}) == count
    assert {puzzle.difficulty for puzzle in puzzles} == {difficulty}


def test_rising_boards_go_from_easy_to_hard():
    labels = [puzzle.difficulty for puzzle in choosing.fresh(5, "rising", NOON).puzzles]
    assert labels == ["easy", "easy", "medium", "medium", "hard"]


def test_fresh_boards_avoid_the_calendar(monkeypatch):
    # 4×4 has three boards of par 1.
    monkeypatch.setitem(choosing.LEVELS, "easy", choosing.Level(4, (1, 1)))
    corner, edge, middle = (Board(Geometry(4, 4), 0).press(cell) for cell in (0, 1, 5))
    make_daily(board=corner)
    make_daily(TODAY + timedelta(days=9), edge, published=False)
    dealt = [choosing.fresh(1, "easy", NOON).puzzles[0].board for _ in range(8)]
    assert {board.black.bit_count() for board in dealt} == {middle.black.bit_count()}


@pytest.mark.parametrize(
    "boards",
    [
        "bbw\r\nbww\r\nwww\r\n\r\nwbw\r\nbbb\r\nwbw\r\n",
        ["bbw/bww/www", "010/111/010"],
        [["bbw", "bww", "www"], {"board": ["wbw", "bbb", "wbw"], "wrap": False}],
    ],
)
def test_pasted_boards_are_read_in_order(host, boards):
    made = host.post("races/", {"boards": boards, "seconds": 60})
    assert [str(board) for board in boards_of(made)] == ["bbw/bww/www", "wbw/bbb/wbw"]


def test_a_pasted_board_keeps_its_twists(host):
    board = Board(with_shape(Geometry(5, 5, wrap=True), "knight"), 0).press(3, 7)
    made = host.post("races/", {"boards": [json.dumps(board.as_json())], "live": False})
    assert boards_of(made) == [board]


@pytest.mark.parametrize(
    ("order", "code", "said"),
    [
        (FRESH | {"count": 0}, "bad_count", "1 to 20"),
        (FRESH | {"count": 10**30}, "bad_count", "1 to 20"),
        (FRESH | {"seconds": 3601}, "bad_seconds", "60 minutes"),
        (FRESH | {"seconds": None}, "bad_seconds", "needs a time limit"),
        (FRESH | {"live": False}, "bad_seconds", "no clock"),
        (FRESH | {"starts_at": "2027-02-03T11:00Z"}, "bad_start", "passed"),
        (FRESH | {"starts_at": "9999-12-30T00:00Z"}, "bad_start", "30 days"),
        (FRESH | {"name": "x" * 61}, "bad_name", "60 characters"),
        (FRESH | {"boards": "bb/bw"}, "bad_boards", "one of these"),
        ({"seconds": 60, "boards": []}, "bad_count", "1 to 20"),
        ({"seconds": 60, "boards": ["bb/bw"] * 5000}, "bad_count", "1 to 20"),
        ({"seconds": 60, "boards": "bb/bw\n\n" * 21}, "bad_count", "1 to 20"),
        ({"seconds": 60, "boards": ["bb/bw", "bb/b"]}, "bad_board", "Board 2: "),
        ({"seconds": 60, "boards": ["bb/bw", "ww/ww"]}, "already_solved", "Board 2: "),
        ({"seconds": 60, "boards": "bwww/wwww/wwww/wwww"}, "unsolvable", "No presses"),
    ],
)
def test_a_bad_order_names_its_cause_and_stores_nothing(host, order, code, said):
    answer = host.post("races/", order)
    assert_error(answer, 400, code)
    assert said in answer.json()["detail"]
    assert not Race.objects.exists()
    assert not Puzzle.objects.filter(origin=Puzzle.Origin.PRACTICE).exists()


def test_a_daily_is_refused_however_turned_and_a_future_one_is_not_named():
    player, today = make_player(), make_daily()
    future = make_daily(TODAY + timedelta(days=5), published=False)
    attempt = attempts.start_daily(player, today, NOON)
    attempt = attempts.add_presses(player, attempt.pk, 0, [wrong_cell(today.puzzle)], NOON)
    texts = [today.puzzle.rows, future.puzzle.rows[::-1], str(attempts.position(attempt))]
    answers = [Api(player).post("races/", {"boards": text, "live": False}) for text in texts]
    assert_error(answers[0], 400, "board_unavailable")
    assert answers[0].content == answers[1].content == answers[2].content
    assert b"daily" not in answers[1].content


def test_a_challenge_waits_while_one_of_its_boards_is_an_open_daily(clock):
    race = make_race(make_player(), seconds=None)
    make_daily(TODAY + timedelta(days=1), race.boards.last().puzzle.board, published=False)
    assert Api().post(f"races/{race.code}/join/").status_code == 200
    clock.shift(timedelta(days=1))
    assert_error(Api().post(f"races/{race.code}/join/"), 409, "open_daily")
    clock.shift(timedelta(days=2))
    assert Api().post(f"races/{race.code}/join/").status_code == 200
    assert Daily.objects.count() == 1


def test_a_pack_lends_copies_of_its_first_boards(host):
    pack = make_pack(3)
    boards = [puzzle.board for puzzle in pack.puzzles()]
    assert boards_of(host.post("races/", {"pack": pack.slug, "seconds": 60})) == boards
    made = host.post("races/", {"pack": pack.slug, "count": 2, "live": False})
    assert boards_of(made) == boards[:2]
    assert not Puzzle.objects.library().filter(race_boards__isnull=False).exists()
    draft = make_pack(1, "Draft", published=False)
    assert_error(host.post("races/", {"pack": draft.slug, "seconds": 60}), 404, "not_found")


def test_whoever_sent_in_a_packs_board_is_not_ranked_on_it(host):
    pack, author = make_pack(1), make_player("author")
    (puzzle,) = pack.puzzles()
    copied = {name: getattr(puzzle, name) for name in Submission.COPIED_FIELDS}
    Submission.objects.create(player=author, sent_at=NOON, **copied)
    code = host.post("races/", {"pack": pack.slug, "live": False}).json()["code"]
    joining.join(author, Race.objects.get(code=code), "", NOON)
    standings = host.post(f"races/{code}/join/").json()["standings"]
    assert [(row["player"], row["rank"]) for row in standings] == [("author", None), ("ada", 1)]
