import re

import pytest
from django.contrib.admin.models import LogEntry

from puzzles.boards import examples
from puzzles.daily import schedule
from puzzles.daily.tasks import verify_pending
from puzzles.models import Attempt, Daily, Puzzle
from puzzles.play import attempts
from solver import Board
from solver.symmetry import mirror, rotate
from tests.desk import Desk, ahead, make_chosen, make_staff, set_status
from tests.factories import NOON, at, days_ago, make_daily, make_player, make_puzzle

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

CORNER = "bwwww/wwwww/wwwww/wwwww/wwwww"
CENTRE = "wwwww/wwwww/wwbww/wwwww/wwwww"
WHITE = "wwwww/wwwww/wwwww/wwwww/wwwww"


@pytest.fixture
def desk():
    return Desk()


def drawn():
    return Puzzle.objects.filter(origin=Puzzle.Origin.DRAWN)


def errors(response):
    return " ".join(
        error for errors in response.context["form"].errors.values() for error in errors
    )


def test_an_unsolvable_board_is_refused_with_a_witness_and_a_repair(desk):
    message = errors(desk.post("puzzle_add", board=CORNER))
    assert not drawn()

    board, found = Board.parse(CORNER), desk.check(CORNER)["analysis"]
    witness = sum(1 << cell for cell in found["witness"])
    assert all((flip & witness).bit_count() % 2 == 0 for flip in board.geometry.flips)
    assert (board.black & witness).bit_count() % 2 == 1
    proof, remedy = message.split("To repair it")
    for cells, text in ((found["witness"], proof), (found["repair"], remedy)):
        named = re.findall(r"\((\d+),(\d+)\)", text)
        assert [(int(x), int(y)) for x, y in named] == list(map(board.geometry.position, cells))
    repaired = Board(board.geometry, board.black ^ sum(1 << cell for cell in found["repair"]))
    assert desk.check(str(repaired))["analysis"]["solvable"]


def test_one_black_centre_is_accepted_and_a_worker_finds_par_11(desk):
    page = desk.post("puzzle_add", board=CENTRE, title="Lone star", par=3, status="verified")
    puzzle = drawn().get()
    assert (puzzle.status, puzzle.par, puzzle.origin) == ("pending", None, "drawn")
    assert 'data-status="pending"' in page.text
    verify_pending()
    puzzle.refresh_from_db()
    assert (puzzle.status, puzzle.par, puzzle.solutions) == ("verified", 11, 4)
    said = desk.say("day_assign", puzzle=puzzle.pk, day=ahead(1), anyway="yes")
    assert "Scheduled “Lone star”" in said


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"board": WHITE}, "already all white"),
        ({"board": ""}, "required"),
        ({"board": "bwb/bw"}, "2 cells"),
        ({"board": "bwbwb"}, "2 to 10"),
        ({"board": "/".join(["b" * 11] * 11)}, "2 to 10"),
        ({"board": "b" * 30_000}, "at most 20000"),
        ({"board": "bw/\x00b"}, "Null"),
        ({"board": "bw/wb", "shapes": "0,1,2,99"}, "from 0 to 3"),
        ({"board": "bw/wb", "shapes": "-1"}, "garbled"),
    ],
)
def test_what_is_no_puzzle_is_refused_with_the_cause_and_the_title_kept(desk, fields, cause):
    response = desk.post("puzzle_add", title="My title", **fields)
    assert cause in errors(response)
    assert 'value="My title"' in response.text
    assert cause in desk.check(**fields)["refusal"]
    assert not drawn()


@pytest.mark.parametrize(
    "text",
    [
        "bwb\r\nwww\r\nwwb\r\n",
        "1 0 1\n0 0 0\n0 0 1",
        "⚫⚪⚫\n⚪⚪⚪\n⚪⚪⚫",
        '["bwb", "www", "wwb"]',
    ],
)
def test_any_spelling_can_be_pasted(desk, text):
    desk.post("puzzle_add", board=text)
    assert drawn().get().rows == "bwb/www/wwb"


def test_holes_wrap_and_shapes_survive_saving_and_reopening(desk):
    desk.post("puzzle_add", board="bb_/bww", wrap="True", shapes="0 1 3,1,,3,4,5")
    puzzle = drawn().get()
    assert (puzzle.wrap, puzzle.shapes) == (True, [[0, 1, 3], [1], [], [3], [4], [5]])
    verify_pending()
    shown = desk.get("puzzle_change", puzzle.pk).context["form"].initial
    desk.post("puzzle_change", puzzle.pk, **shown | {"title": "Renamed"})
    again = drawn().get()
    assert (again.board, again.status, again.title) == (puzzle.board, "verified", "Renamed")


@pytest.mark.parametrize("turn", [rotate, mirror])
def test_a_turned_board_names_the_earlier_puzzle(desk, turn):
    earlier = make_chosen(ahead(2)).puzzle
    Puzzle.objects.update(title="Comet")
    naming = "a rotation or reflection of “Comet”, the daily of Friday 5 February 2027"
    assert naming in desk.check(str(turn(earlier.board)))["refusal"]
    assert desk.previewed == {earlier.key}
    assert naming in errors(desk.post("puzzle_add", board=str(turn(earlier.board))))
    assert not drawn()
    assert "refusal" not in desk.check(str(turn(earlier.board)), earlier.pk)


def test_the_editor_does_not_solve_an_open_daily(desk):
    answer = desk.check(str(rotate(make_daily().puzzle.board)))
    assert answer["code"] == "open_daily"
    assert "analysis" not in answer
    assert not desk.previewed


def test_editing_a_scheduled_board_has_it_verified_again_and_drops_its_test_plays(desk):
    puzzle = schedule.fill_day(ahead(1)).puzzle
    played = desk.client.post(f"/admin/puzzles/puzzle/{puzzle.pk}/test/")
    attempt = Attempt.objects.get(kind=Attempt.Kind.TEST, player=desk.player)
    assert played.url == attempt.get_absolute_url()
    asked = desk.post("puzzle_change", puzzle.pk, board=CENTRE).context["form"]
    desk.post("puzzle_change", puzzle.pk, board=CENTRE, anyway=asked.far_board)
    daily = Daily.objects.get(date=ahead(1))
    assert (daily.puzzle.rows, daily.puzzle.status, daily.puzzle.par) == (CENTRE, "pending", None)
    assert (daily.key, daily.is_curated) == (daily.puzzle.key, True)
    assert not Attempt.objects.exists()
    assert LogEntry.objects.get().get_change_message() == "Changed board."


def test_saving_a_stale_page_does_not_undo_another_curators_board(desk):
    puzzle = make_puzzle()
    desk.post("puzzle_reveal", puzzle.pk)
    stale = desk.get("puzzle_change", puzzle.pk).context["form"].initial
    Desk(make_staff("dan")).post("puzzle_change", puzzle.pk, **stale | {"board": CENTRE})
    assert "Another curator" in errors(desk.post("puzzle_change", puzzle.pk, **stale))
    assert drawn().get().rows == CENTRE


def test_a_scheduled_board_cannot_become_an_example(desk):
    puzzle = make_chosen(ahead(1)).puzzle
    assert "example" in errors(desk.post("puzzle_change", puzzle.pk, board=str(examples.SAMPLE)))


def test_a_failure_shows_its_reason_and_can_be_retried(desk):
    puzzle = make_puzzle(par=5)
    set_status(puzzle, Puzzle.Status.FAILED, "The second route disagreed.")
    page = desk.get("puzzle_change", puzzle.pk).text
    assert "The second route disagreed." in page
    assert ">Retry<" in page
    desk.post("puzzle_retry", puzzle.pk)
    assert 'data-status="pending"' in desk.get("puzzle_status", puzzle.pk).text
    verify_pending()
    assert Puzzle.objects.get(pk=puzzle.pk).par == 5


def played_outside_the_calendar():
    puzzle = make_puzzle()
    attempts.start(make_player(), puzzle, Attempt.Kind.PRACTICE, NOON)
    return puzzle


@pytest.mark.parametrize(
    "make_locked",
    [
        lambda: make_daily(days_ago(3)).puzzle,
        lambda: make_daily(published=False).puzzle,
        played_outside_the_calendar,
    ],
    ids=["published", "begun but not yet visited", "played"],
)
def test_no_route_edits_or_deletes_a_locked_board_even_for_a_superuser(make_locked):
    puzzle, spare = make_locked(), make_puzzle()
    desk = Desk(make_player("root", is_staff=True, is_superuser=True), shows_boards=True)
    assert 'id="editor"' not in desk.get("puzzle_change", puzzle.pk).text
    assert "no longer be edited" in errors(desk.post("puzzle_change", puzzle.pk, board=CENTRE))
    assert "no longer be deleted" in desk.say("puzzle_delete", puzzle.pk, post="yes")
    for gallery in ("puzzle_changelist", "batch_changelist"):
        ticked = {"_selected_action": [puzzle.pk, spare.pk], "post": "yes"}
        assert "Cannot delete" in desk.post(gallery, action="delete_selected", **ticked).text
    for daily in Daily.objects.filter(puzzle=puzzle):
        assert desk.client.post(f"/admin/puzzles/daily/{daily.pk}/delete/").status_code == 404
        desk.post("daily_change", daily.pk, puzzle=spare.pk, date=ahead(5))
        assert Daily.objects.get(date=daily.date).puzzle == puzzle
    assert Puzzle.objects.get(pk=puzzle.pk).rows == puzzle.rows
    assert Puzzle.objects.filter(pk=spare.pk).exists()


def test_a_page_opened_before_midnight_cannot_save_after_it(desk, clock):
    puzzle = make_chosen(ahead(1)).puzzle
    clock.move_to(at(ahead(1), 0))
    assert "has begun" in errors(desk.post("puzzle_change", puzzle.pk, board=CENTRE))


def test_a_published_puzzles_credit_can_still_be_corrected(desk):
    puzzle = make_daily(days_ago(2)).puzzle
    desk.post("puzzle_change", puzzle.pk, title="<b>Moon</b>", author="Zoë")
    stored = Puzzle.objects.get(pk=puzzle.pk)
    assert (stored.title, stored.author, stored.status) == ("<b>Moon</b>", "Zoë", "verified")
    assert "<b>Moon" not in desk.get("puzzle_change", puzzle.pk).text


@pytest.mark.parametrize("in_bulk", [False, True])
def test_test_plays_and_a_future_day_do_not_stop_a_deletion(desk, in_bulk):
    puzzle = make_chosen(ahead(1)).puzzle
    Desk(make_staff("dan")).post("puzzle_test", puzzle.pk)
    route = ("puzzle_changelist",) if in_bulk else ("puzzle_delete", puzzle.pk)
    fields = {"action": "delete_selected", "_selected_action": puzzle.pk}
    desk.post(*route, **fields, post="yes")
    assert not Puzzle.objects.filter(pk=puzzle.pk).exists()
    assert not Daily.objects.filter(date=ahead(1)).exists()
    assert [entry.object_id for entry in LogEntry.objects.all() if entry.is_deletion()] == [
        str(puzzle.pk)
    ]
