import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from puzzles.models import Puzzle
from puzzles.models.packs import Pack
from tests.api_client import Api
from tests.desk import Desk, ahead, as_shown, make_chosen, make_staff
from tests.factories import make_daily, make_player, make_puzzle
from tests.pack_factories import make_pack

pytestmark = pytest.mark.usefixtures("db", "clock")

NOTE = '=Für <b>Zoë</b>, "with love"'


def noted(puzzle):
    Puzzle.objects.filter(pk=puzzle.pk).update(note=NOTE)
    return puzzle


@pytest.mark.parametrize("gives_up", [False, True])
def test_the_note_comes_with_the_result_as_text_and_not_before(gives_up):
    daily, api = make_daily(), Api(make_player())
    solution = noted(daily.puzzle).solution
    attempt = api.start(daily)
    address = f"attempts/{attempt['id']}/"
    before = [api.press(attempt, solution[:1]), api.get(address), api.get("daily/")]
    assert not any("love" in answer.text for answer in [*before, api.client.get("/")])

    ended = api.post(f"{address}give-up/") if gives_up else api.press(attempt, solution)
    assert ended.json()["note"] == api.get(address).json()["note"] == NOTE
    result = api.client.get(reverse("attempt_result", args=[attempt["id"]])).text
    assert "Für &lt;b&gt;Zoë&lt;/b&gt;" in result


def test_a_note_can_be_corrected_after_publication_and_no_stale_page_undoes_it():
    puzzle, carol, dan = make_daily().puzzle, Desk(), Desk(make_staff("dan"))
    opened = as_shown(carol.get("puzzle_change", puzzle.pk))
    dan.post("puzzle_change", puzzle.pk, **opened | {"note": "Two\r\nlines"})
    stale = carol.post("puzzle_change", puzzle.pk, **opened | {"note": "Mine"})
    assert "Note is now “Two lines”" in stale.text
    assert "at most 300" in dan.post("puzzle_change", puzzle.pk, note="x" * 301).text
    assert Puzzle.objects.get().note == "Two lines"


def test_a_hidden_boards_note_is_folded_away():
    puzzle, folded = noted(make_chosen(ahead(1)).puzzle), "may give the board away"
    assert folded in Desk().get("puzzle_change", puzzle.pk).text
    shown = Desk(make_staff("dan"), shows_boards=True).get("puzzle_change", puzzle.pk)
    assert folded not in shown.text


@pytest.mark.parametrize("extension", ["csv", "json", "jsonl"])
@pytest.mark.parametrize("as_pack", [False, True])
def test_the_note_travels_in_exports(tmp_path, extension, as_pack):
    pack, file = make_pack([noted(make_puzzle()), make_puzzle()]), tmp_path / f"out.{extension}"
    call_command("export_puzzles", file, *["--pack", pack.slug] * as_pack)
    Pack.objects.all().delete()
    Puzzle.objects.all().delete()
    call_command("import_puzzles", file, *["--pack"] * as_pack)
    assert list(Puzzle.objects.order_by("pk").values_list("note", flat=True)) == [NOTE, ""]


@pytest.mark.parametrize("private", ["note", "notes"])
def test_a_notes_column_stays_private_and_a_long_note_is_refused(tmp_path, private):
    file = tmp_path / "in.csv"
    file.write_text(f"board,public_note\nbbw/bww/www,{'x' * 301}\n")
    with pytest.raises(CommandError, match="note has 301 characters"):
        call_command("import_puzzles", file)
    file.write_text(f"board,{private}\nbbw/bww/www,Too dull?\n")
    call_command("import_puzzles", file)
    assert Puzzle.objects.get().note == ""
