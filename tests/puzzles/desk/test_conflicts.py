"""Two members of staff, or two tabs, working from the same page."""

import pytest
from django.contrib.auth.models import Group, Permission

from puzzles.models import Daily, Puzzle
from puzzles.models.packs import Pack
from tests.desk import Desk, ahead, as_shown, make_chosen, make_staff, url
from tests.factories import days_ago, make_daily, make_player, make_puzzle

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

CENTRE = "wwwww/wwwww/wwbww/wwwww/wwwww"
CROSS = "wbw/bbb/wbw"


@pytest.fixture
def carol():
    return Desk(shows_boards=True)


@pytest.fixture
def dan():
    return Desk(make_staff("dan"), shows_boards=True)


def stored(*fields):
    return Puzzle.objects.filter(daily=None).values_list(*fields).get()


@pytest.mark.parametrize(
    ("mine", "outcome"),
    [({"author": "Carol"}, ("Dan’s", "Carol")), ({"title": "Hers"}, ("Hers", ""))],
)
def test_a_later_save_shows_the_earlier_one_and_then_keeps_both(carol, dan, mine, outcome):
    pk = make_puzzle().pk
    opened = as_shown(carol.get("puzzle_change", pk))
    dan.post("puzzle_change", pk, **opened | {"title": "Dan’s"})

    conflict = carol.post("puzzle_change", pk, **opened | mine)
    assert "Title is now “Dan’s”." in conflict.text
    assert stored("title", "author") == ("Dan’s", "")
    carol.post("puzzle_change", pk, **as_shown(conflict))
    assert stored("title", "author") == outcome


def test_saving_again_after_a_lost_reply_is_no_conflict(carol):
    pk = make_puzzle().pk
    edit = as_shown(carol.get("puzzle_change", pk)) | {"title": "Star", "board": CENTRE}
    assert [carol.say("puzzle_change", pk, **edit) for _ in range(2)] == ["Saved “Star”."] * 2


@pytest.mark.parametrize(("mine", "rows"), [({}, CENTRE), ({"board": CROSS}, CROSS)])
def test_another_curators_board_is_shown_and_replaced_only_by_a_drawing(carol, dan, mine, rows):
    pk = make_puzzle().pk
    opened = as_shown(carol.get("puzzle_change", pk))
    dan.post("puzzle_change", pk, **opened | {"board": CENTRE})

    conflict = carol.post("puzzle_change", pk, **opened | {"title": "Hers"} | mine)
    assert 'aria-label="5 by 5 board"' in conflict.text
    assert stored("rows", "title") == (CENTRE, "")
    carol.post("puzzle_change", pk, **as_shown(conflict))
    assert stored("rows", "title") == (rows, "Hers")


def test_a_conflict_does_not_give_away_a_board_that_is_hidden(dan):
    pk, careful = make_puzzle().pk, Desk()
    careful.post("puzzle_reveal", pk)
    opened = as_shown(careful.get("puzzle_change", pk))
    dan.post("puzzle_change", pk, **opened | {"board": CENTRE})
    conflict = careful.post("puzzle_change", pk, **opened | {"board": CROSS})
    assert "5 by 5 board, hidden" in conflict.text
    assert "wwbww" not in conflict.text
    assert as_shown(conflict)["board"] == [CROSS]


def test_a_day_is_neither_voided_nor_restored_over_anothers_notice(carol, dan):
    day = make_daily(days_ago(2)).date
    dan.post("day_void", day, notice="It leaked")
    refusal = carol.say("day_void", day, notice="Too easy")
    assert "“It leaked”" in refusal
    assert "“Too easy”" in refusal
    assert Daily.objects.get(date=day).void_notice == "It leaked"

    opened = as_shown(carol.get("day", day))
    dan.post("day_restore", day)
    dan.post("day_void", day, notice="Wrong par")
    assert "“Wrong par”" in carol.say("day_restore", day, **opened)
    assert Daily.objects.get(date=day).voided_at


def test_a_verdict_does_not_overturn_one_that_was_not_on_the_page(carol, dan):
    one, other = make_puzzle(), make_puzzle()
    Puzzle.objects.update(review=Puzzle.Review.CANDIDATE)
    opened = as_shown(carol.get("puzzle_changelist"))
    dan.post("puzzle_changelist", action="reject", _selected_action=one.pk)
    ticked = {"action": "approve", "_selected_action": [one.pk, other.pk]}
    assert f"“{one}” is now rejected" in carol.say("puzzle_changelist", **opened | ticked)
    reviews = Puzzle.objects.filter(daily=None).order_by("pk").values_list("review", flat=True)
    assert list(reviews) == ["rejected", "approved"]


def test_a_puzzle_drawn_for_a_chosen_day_replaces_it_after_a_confirmation(carol):
    old, new = make_chosen(ahead(1)).puzzle, make_puzzle()
    opened = as_shown(carol.get("puzzle_change", new.pk, day=ahead(1)))
    question = carol.post("day_assign", day=opened["day"], puzzle=opened["puzzle"])
    assert "Replace it" in question.text
    assert Daily.objects.get(date=ahead(1)).puzzle == old

    answer = carol.post("day_assign", **as_shown(question))
    assert answer.redirect_chain[-1][0] == url("day", ahead(1))
    assert Daily.objects.get(date=ahead(1)).puzzle == new
    assert Puzzle.objects.filter(pk=old.pk).exists()
    assert "already has" in carol.say("day_assign", **as_shown(question))


@pytest.fixture
def root():
    return Desk(make_player("root", is_staff=True, is_superuser=True)).client


def test_two_peoples_ticks_are_merged(root):
    group = Group.objects.create(name="Editors")
    old, theirs, mine = Permission.objects.filter(content_type__model="pack")[:3]
    address = f"/admin/auth/group/{group.pk}/change/"
    group.permissions.set([old])
    opened = as_shown(root.get(address))
    group.permissions.set([theirs])
    conflict = root.post(address, opened | {"permissions": [old.pk, mine.pk]})
    assert "Someone else changed this" in conflict.text
    root.post(address, as_shown(conflict))
    assert set(group.permissions.all()) == {theirs, mine}


def test_a_first_tick_outlasts_a_mistake_in_another_field(root):
    group, tick = Group.objects.create(name="Editors"), Permission.objects.get(codename="add_pack")
    address = f"/admin/auth/group/{group.pk}/change/"
    refused = root.post(address, as_shown(root.get(address)) | {"name": "", "permissions": tick.pk})
    root.post(address, as_shown(refused) | {"name": "Editors"})
    assert group.permissions.get() == tick


def test_a_change_of_paragraphs_alone_is_not_overwritten(root):
    address = url("sitepage", "about")
    root.post(address, {"text": "One. Two."})
    opened = as_shown(root.get(address))
    root.post(address, opened | {"text": "One.\r\n\r\nTwo."})
    assert "Someone else changed this" in root.post(address, opened | {"text": "Three."}).text


def test_a_new_pack_sent_again_with_other_words_keeps_them(carol):
    form = as_shown(carol.get("pack_add")) | {"title": "Spring"}
    for description in ("", "For April", "For April"):
        carol.post("pack_add", **form | {"description": description})
    assert sorted(Pack.objects.values_list("description", flat=True)) == ["", "For April"]
