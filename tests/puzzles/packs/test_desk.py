import pytest
from django.contrib.auth.models import Permission

from puzzles.desk.admin import history
from puzzles.models import Puzzle
from puzzles.models.candidates import Batch
from puzzles.models.packs import Pack
from puzzles.packs import editing, stars
from puzzles.play import attempts
from tests.desk import Desk, ahead, as_shown, make_chosen, make_staff, url
from tests.factories import NOON, make_player, make_puzzle
from tests.pack_factories import make_pack, solve_board

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def desk():
    return Desk()


def joined(puzzles):
    return ",".join(str(puzzle.pk) for puzzle in puzzles)


def test_a_pack_is_made_from_a_batch_once_and_easiest_first(desk):
    batch = Batch.objects.create(wanted=3, made=3)
    hard, rejected, easy = make_puzzle(par=9), make_puzzle(), make_puzzle(par=1)
    Puzzle.objects.update(batch=batch, review=Puzzle.Review.CANDIDATE)
    Puzzle.objects.filter(pk=rejected.pk).update(review=Puzzle.Review.REJECTED)
    form = as_shown(desk.get("pack_add", batch=batch.pk))
    assert "This field is required" in desk.post("pack_add", **form).text
    for _ in range(2):
        desk.post("pack_add", **form | {"title": "<b>Picks</b>", "description": "One.\r\nTwo."})
    pack = Pack.objects.get()
    assert (pack.state, pack.description, pack.puzzles()) == ("draft", "One. Two.", [easy, hard])
    editing.publish(pack, NOON)
    for page in (url("pack_changelist"), url("pack_change", pack.pk), "/packs/", "/packs/bpicksb/"):
        text = desk.client.get(page).text
        assert "&lt;b&gt;Picks" in text
        assert "<b>Picks" not in text


def test_a_curators_whole_way_is_in_the_history(desk):
    one, two, daily = make_puzzle(par=1), make_puzzle(par=2), make_chosen(ahead(1)).puzzle
    picker = desk.post("pack_add", title="Picks")
    pk = Pack.objects.get().pk
    assert set(picker.context["page"]) == {one, two}
    desk.post("pack_include", pk, _selected_action=[two.pk, one.pk, daily.pk])
    assert "which has not closed" in desk.say("pack_publish", pk)
    assert "marked in the list" in desk.get("pack_change", pk).text
    desk.post("pack_remove", pk, puzzle=daily.pk)
    desk.post("pack_reorder", pk, order=joined([two, one]), seen=joined([one, two]))
    desk.post("pack_publish", pk, seen=joined([two, one]))
    assert "cannot be in a published pack" in desk.say("pack_include", pk, puzzle=daily.pk)
    assert "so it cannot be a daily" in desk.get("puzzle_change", one.pk).text
    rejecting = desk.say("puzzle_changelist", action="reject", _selected_action=[one.pk])
    assert rejecting == "Rejected 0 puzzles. 1 is in a pack, and cannot be rejected."
    desk.post("pack_withdraw", pk)
    desk.post("pack_include", pk, puzzle=daily.pk)
    assert Pack.objects.get().puzzles() == [two, one, daily]
    assert [entry.get_change_message() for entry in history.of(Pack, pk)][::-1] == [
        "Added.",
        "Added 3 boards.",
        f"Removed “{daily}”.",
        "Changed the order.",
        "Published.",
        "Withdrawn.",
        f"Added “{daily}”.",
    ]
    assert not desk.previewed


def test_nobody_undoes_or_publishes_a_change_that_they_have_not_seen(desk):
    pack = make_pack(published=False)
    a, b, c = pack.puzzles()
    form = as_shown(desk.get("pack_change", pack.pk))
    editing.remove(pack, c)
    editing.describe(pack, "Theirs", pack.description)
    stale = {"seen": joined([a, b, c]), "order": joined([b, a, c])}
    assert "has changed since" in desk.say("pack_reorder", pack.pk, **stale)
    assert "has changed since" in desk.say("pack_publish", pack.pk, **stale)
    refused = desk.post("pack_change", pack.pk, **form | {"description": "Mine."})
    assert "Title is now “Theirs”" in refused.text
    desk.post("pack_change", pack.pk, **as_shown(refused))
    pack.refresh_from_db()
    assert (pack.title, pack.description, pack.state) == ("Theirs", "Mine.", "draft")
    assert pack.puzzles() == [a, b]


@pytest.mark.parametrize("bad", ["", "x", "9" * 40, "-1", "1,,2"])
def test_bad_input_is_refused_with_a_sentence(desk, bad):
    pack = make_pack(2)
    before = pack.puzzles()
    for action in ("reorder", "remove", "include", "test"):
        assert desk.say(f"pack_{action}", pack.pk, order=bad, seen=bad, puzzle=bad)
    assert desk.get("pack_pick", pack.pk, batch=bad).status_code == 200
    assert desk.post("pack_add", title="", batch=bad, newest=bad).context["form"].errors
    assert desk.say("pack_publish", 10**30) == "That pack is no longer there."
    assert pack.puzzles() == before


def test_a_test_play_earns_nothing_locks_nothing_and_leads_to_the_next_board(desk):
    pack = make_pack(2, published=False)
    first, second = pack.puzzles()
    assert "board, hidden" in desk.get("pack_change", pack.pk).text
    page = desk.post("pack_test", pack.pk, puzzle=first.pk)
    assert url("pack_change", pack.pk) in page.text
    assert desk.previewed == {first.key}
    attempt = page.context["attempt"]
    attempts.add_presses(desk.player, attempt.pk, 0, first.solution, NOON)
    result = desk.client.get(f"/attempts/{attempt.pk}/result/").text
    assert f'value="{second.pk}">Test the next board' in result
    assert not stars.stars_by_key(desk.player)
    assert not pack.attempts().exists()
    assert "Its place in “Corners”" in desk.get("puzzle_delete", first.pk).text
    desk.post("puzzle_delete", first.pk, post="yes")
    assert pack.puzzles() == [second]


def test_deleting_a_pack_keeps_its_puzzles_and_stars(desk):
    ada, pack = make_player(), make_pack(2)
    solve_board(ada, pack, 1)
    assert "board, hidden" not in desk.get("pack_change", pack.pk).text
    desk.post("pack_delete", pack.pk, post="yes")
    assert (Pack.objects.count(), Puzzle.objects.count()) == (0, 2)
    assert list(stars.stars_by_key(ada).values()) == [3]


def test_someone_who_may_only_view_changes_no_pack():
    viewer, pack = make_staff(role=None), make_pack()
    viewer.user_permissions.set(Permission.objects.filter(codename="view_pack"))
    desk = Desk(viewer)
    page = desk.get("pack_change", pack.pk).text
    assert "Difficulty" in page
    assert "Withdraw" not in page
    assert "Remove" not in page
    for action in ("change", "pick", "include", "remove", "reorder", "publish", "withdraw"):
        assert desk.post(f"pack_{action}", pack.pk).status_code == 403
