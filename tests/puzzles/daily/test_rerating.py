import pytest

from puzzles.daily import rerating, tasks
from puzzles.models import Puzzle
from puzzles.models.stock import PracticeBoard
from tests.desk import ahead, make_chosen
from tests.factories import days_ago, make_daily, make_puzzle

pytestmark = pytest.mark.django_db


def ratings():
    return {
        pk: rating
        for pk, *rating in Puzzle.objects.values_list("pk", "difficulty", "technique", "effort")
    }


def test_a_worker_rerates_everything_but_the_label_of_a_published_day(monkeypatch):
    published = make_daily(days_ago(1)).puzzle
    make_chosen(ahead(1))
    for _ in range(3):
        make_puzzle()
    right = ratings()
    assert all(technique and effort for _, technique, effort in right.values())
    Puzzle.objects.update(difficulty="expert", technique="", effort=None)
    monkeypatch.setattr(rerating, "BATCH", 2)

    assert rerating.rerate_some()
    assert Puzzle.objects.unrated().count() == 3
    while Puzzle.objects.unrated().exists():
        tasks.rerate()
    assert ratings() == right | {published.pk: ["expert", *right[published.pk][1:]]}
    assert not rerating.rerate_some()


def test_a_stocked_board_whose_label_changes_leaves_the_stock():
    kept, relabelled = make_puzzle(), make_puzzle()
    for puzzle in (kept, relabelled):
        PracticeBoard.objects.create(puzzle=puzzle, order="{}", in_stock=True)
    Puzzle.objects.update(technique="")
    Puzzle.objects.filter(pk=relabelled.pk).update(difficulty="expert")
    rerating.rerate_some()
    assert [one.puzzle for one in PracticeBoard.objects.filter(in_stock=True)] == [kept]
