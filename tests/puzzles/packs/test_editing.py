from functools import partial

import pytest

from puzzles.core.errors import Conflict, Invalid, Missing
from puzzles.desk import library
from puzzles.models import Puzzle
from puzzles.models.packs import Pack
from puzzles.packs import editing, playing, stars
from tests.factories import NOON, make_player, make_puzzle
from tests.pack_factories import make_pack, solve_board
from tests.puzzles.leagues.test_races import at_once

pytestmark = pytest.mark.usefixtures("db", "clock")


def stars_in(pack, player):
    earned = stars.stars_by_key(player)
    return [earned.get(puzzle.key, 0) for puzzle in pack.puzzles()]


def test_stars_are_the_best_solve_of_each_board():
    ada, pack = make_player(), make_pack(5)
    for number, over_par in ((1, 0), (2, 1), (3, 2), (4, 3), (1, 3)):
        solve_board(ada, pack, number, over_par)
    assert stars_in(pack, ada) == [3, 2, 2, 1, 0]
    solve_board(ada, pack, 4, 1)
    assert stars_in(pack, ada) == [3, 2, 2, 2, 0]
    assert stars_in(pack, make_player("bob")) == stars_in(pack, None) == [0] * 5


def test_no_edit_loses_stars():
    ada, pack = make_player(), make_pack()
    first, second, third = pack.puzzles()
    solve_board(ada, pack, 1)
    solve_board(ada, pack, 2, 1)
    editing.reorder(pack, [third.pk, second.pk, first.pk], editing.order_of(pack))
    assert stars_in(pack, ada) == [0, 2, 3]

    editing.remove(pack, second)
    editing.withdraw(pack)
    with pytest.raises(Conflict, match="Players have attempts"):
        library.delete(second, NOON)
    with pytest.raises(Conflict, match="Players have attempts"):
        library.save(ada, second, make_puzzle().board, NOON)
    library.delete(third, NOON)
    editing.add(pack, [second], NOON)
    editing.describe(pack, "Renamed", "")
    editing.publish(pack, NOON)
    assert stars_in(pack, ada) == [3, 2]
    assert list(pack.boards.listed().values_list("position", flat=True)) == [1, 2]

    pack.delete()
    assert stars_in(make_pack([second, first]), ada) == [2, 3]


def test_a_published_board_is_neither_redrawn_deleted_nor_rejected():
    (puzzle,) = make_pack(1).puzzles()
    with pytest.raises(Conflict, match="in the published pack “Corners”"):
        library.delete(puzzle, NOON)
    assert library.review(Puzzle.objects.all(), Puzzle.Review.REJECTED) == []


def test_adding_drops_repeats_approves_candidates_and_has_a_limit(monkeypatch):
    one, turned, other = make_puzzle("bbw/bww/www"), make_puzzle("wbb/wwb/www"), make_puzzle()
    Puzzle.objects.update(review=Puzzle.Review.CANDIDATE)
    pack = make_pack([one, one, turned], published=False)
    assert editing.add(pack, [other, one], NOON) == [other]
    assert [(p, p.review) for p in pack.puzzles()] == [(one, "approved"), (other, "approved")]
    monkeypatch.setattr(editing, "MAX_BOARDS", 3)
    with pytest.raises(Invalid, match="3 boards at most, and this makes 4"):
        editing.add(pack, [make_puzzle(), make_puzzle()], NOON)
    assert pack.puzzles() == [one, other]


def test_a_published_pack_always_has_boards_that_can_be_played():
    with pytest.raises(Conflict, match="Add a board"):
        make_pack([])
    pack, pending = make_pack(1), make_puzzle()
    Puzzle.objects.filter(pk=pending.pk).update(status=Puzzle.Status.PENDING)
    for refused in (partial(make_pack, [pending]), partial(editing.add, pack, [pending], NOON)):
        with pytest.raises(Conflict, match="not been verified"):
            refused()
    with pytest.raises(Conflict, match="Withdraw it first"):
        editing.remove(pack, pack.puzzles()[0])


def test_a_reorder_never_undoes_another_and_may_be_sent_twice():
    pack = make_pack()
    a, b, c = seen = editing.order_of(pack)
    assert editing.reorder(pack, [b, a, c], seen)
    assert not editing.reorder(pack, [b, a, c], seen)
    with pytest.raises(Conflict, match="has changed"):
        editing.reorder(pack, [c, b, a], seen)
    with pytest.raises(Invalid, match="each of the pack's boards once"):
        editing.reorder(pack, [a, a, b], [b, a, c])
    assert editing.order_of(pack) == [b, a, c]


def test_the_slug_follows_the_title_until_the_pack_is_published():
    titles = ("Classic 5×5", "Classic 5×5", "ひかり", "é" * 80)
    packs = [make_pack(1, title, published=False) for title in titles]
    assert [pack.slug for pack in packs] == ["classic-5x5", "classic-5x5-2", "pack", "e" * 50]
    pack = packs[0]
    editing.describe(pack, "Old favourites", "")
    editing.publish(pack, NOON)
    editing.describe(pack, "New favourites", "")
    assert playing.published_pack("old-favourites").title == "New favourites"
    editing.withdraw(pack)
    with pytest.raises(Missing):
        playing.published_pack("old-favourites")
    Pack.objects.all().delete()
    with pytest.raises(Missing, match="no longer there"):
        editing.publish(pack, NOON)


@pytest.mark.usefixtures("transactional_db")
def test_a_double_tap_starts_one_attempt():
    ada, pack = make_player(), make_pack(1)
    assert at_once([partial(playing.start, ada, pack, pack.puzzles()[0], NOON)] * 3) == []
    assert pack.attempts().count() == ada.attempts.count() == 1
