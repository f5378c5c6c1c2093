from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection

from puzzles.boards import proving
from puzzles.daily import recipes, schedule
from puzzles.desk import candidates
from puzzles.desk import tasks as tasks
from puzzles.models import Daily, Puzzle
from puzzles.models.candidates import Batch
from solver import Board
from solver.symmetry import is_symmetric
from tests.desk import Desk, ahead, as_shown, make_chosen, make_staff
from tests.factories import NOON, make_puzzle

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def desk():
    return Desk()


def work():
    while candidates.make_next(NOON):
        pass


def listed(desk, name="batch_changelist", **filters):
    return [puzzle.pk for puzzle in desk.get(name, **filters).context["page"]]


def test_candidates_are_what_was_asked_for(desk):
    asked = {"width": 6, "height": 7, "min_par": 6, "max_par": 10, "difficulty": "hard"}
    desk.post("batch_add", wanted=5, symmetric="on", **asked)
    batch = Batch.objects.get()
    candidates.make_next(NOON)
    assert desk.get("batch_progress").json()["running"] == {str(batch.pk): 1}
    work()
    assert desk.get("batch_progress").json()["running"] == {}
    assert len({puzzle.key for puzzle in batch.puzzles.all()}) == 5
    for puzzle in batch.puzzles.all():
        assert (puzzle.width, puzzle.height, puzzle.difficulty) == (6, 7, "hard")
        assert (puzzle.status, puzzle.review) == ("verified", "candidate")
        assert 6 <= puzzle.par <= 10
        assert is_symmetric(puzzle.board)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"min_par": 9}, "4×4"),
        ({"min_par": 5, "max_par": 3}, "lowest par cannot be above"),
        ({"wanted": 201}, "200"),
        ({"height": 11}, "valid choice"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_at_once(desk, fields, cause):
    response = desk.post("batch_add", **{"wanted": 3, "width": 4, "height": 4} | fields)
    assert cause in str(response.context["to_order"].errors)
    assert not Batch.objects.exists()


@pytest.mark.parametrize("asked", [{}, {"width": 5, "height": 5}])
def test_a_request_sent_again_makes_one_batch_and_a_new_page_another(desk, asked):
    def opened():
        return asked | {"wanted": 3, "newest": as_shown(desk.get("batch_add")).get("newest", "")}

    form = opened()
    desk.post("batch_add", **form)
    assert "already" in desk.say("batch_add", **form)
    assert Batch.objects.count() == 1
    desk.post("batch_add", **form | {"wanted": 4})
    desk.post("batch_add", **opened())
    assert Batch.objects.count() == 3


def test_a_batch_that_runs_out_of_boards_stops_and_says_so(desk):
    desk.post("batch_add", wanted=20, width=2, height=2)
    work()
    assert Puzzle.objects.count() == 5
    assert "Made 5 of 20 boards: 2×2. No more new boards" in desk.get("batch_changelist").text


def test_a_stopped_batch_keeps_its_boards_and_makes_no_more(desk):
    batch = Batch.objects.create(wanted=9, width=6, height=6)
    candidates.make_next(NOON)
    desk.post("batch_stop", batch.pk)
    work()
    assert batch.puzzles.count() == 1


def test_the_task_gives_up_the_worker_after_each_turn_and_batches_alternate(monkeypatch):
    first, second = (Batch.objects.create(wanted=3, width=6, height=6) for _ in range(2))
    woken = []
    monkeypatch.setattr(tasks, "TURN_SECONDS", 0)
    monkeypatch.setattr(tasks, "wake", woken.append)
    tasks.generate_candidates()
    tasks.generate_candidates()
    assert (first.puzzles.count(), second.puzzles.count()) == (1, 1)
    assert woken == [tasks.generate_candidates] * 2


@pytest.mark.django_db(transaction=True)
def test_workers_side_by_side_make_each_board_once():
    batch = Batch.objects.create(wanted=12, width=3, height=3)

    def worker(_):
        try:
            work()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(worker, range(4)))
    keys = list(batch.puzzles.values_list("key", flat=True))
    assert len(keys) == len(set(keys)) == 12


def test_a_fortnight_is_generated_reviewed_and_scheduled_by_its_recipes(desk):
    chosen = make_chosen(ahead(2))
    schedule.fill_day(ahead(1))
    desk.post("batch_add", wanted=15)
    work()
    unwanted, *wanted = listed(desk)
    assert (
        desk.say("batch_changelist", action="reject", _selected_action=unwanted)
        == "Rejected 1 puzzle."
    )
    desk.post("batch_changelist", action="approve", _selected_action=wanted)
    assert (listed(desk), listed(desk, show="rejected")) == ([], [unwanted])

    slots = [f"{one.date}:{one.puzzle.pk}" for one in desk.get("fill").context["matches"]]
    assert "Scheduled 14 days" in desk.say("fill_confirm", slot=slots)
    assert Daily.objects.get(date=ahead(2)) == chosen
    filled = Daily.objects.filter(puzzle__in=wanted, is_curated=True)
    assert {daily.date for daily in filled} == {ahead(count) for count in range(1, 16)} - {ahead(2)}
    week = recipes.week()
    assert all(recipes.distance(daily.puzzle, week[daily.date.weekday()]) == 0 for daily in filled)
    assert LogEntry.objects.count() == 1 + 15 + 14
    assert "just taken" in Desk(make_staff("dan")).say("fill_confirm", slot=slots)


def test_ticked_puzzles_can_be_scheduled_directly_and_then_not_rejected(desk):
    ticked, _ = make_puzzle(), make_puzzle()
    Puzzle.objects.update(review=Puzzle.Review.CANDIDATE)
    [match] = desk.post("puzzle_changelist", action="schedule", _selected_action=ticked.pk).context[
        "matches"
    ]
    desk.post("fill_confirm", slot=f"{match.date}:{match.puzzle.pk}")
    assert "Rejected 0" in desk.say(
        "puzzle_changelist", action="reject", _selected_action=ticked.pk
    )
    assert Daily.objects.get(date=ahead(1)).puzzle.review == Puzzle.Review.APPROVED


def test_the_library_filters_and_leaves_practice_out(desk):
    small, large = make_puzzle(side=4, par=3), make_puzzle(side=7, par=12)
    Puzzle.objects.filter(pk=large.pk).update(author="Zoë 100%")
    practice = proving.proven_puzzle(Board.parse("bb/bw"), Puzzle.Origin.PRACTICE)
    practice.save()
    assert listed(desk, "puzzle_changelist") == [large.pk, small.pk]
    assert listed(desk, "puzzle_changelist", size="4x4") == [small.pk]
    for query in ({"par": 12}, {"difficulty": large.difficulty}, {"q": "%"}):
        assert listed(desk, "puzzle_changelist", **query) == [large.pk]
    assert desk.get("puzzle_status", practice.pk).status_code == 404
