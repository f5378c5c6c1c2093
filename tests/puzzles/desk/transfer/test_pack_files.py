import io
import json
from datetime import date

import pytest
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from puzzles.desk.transfer import pack_files
from puzzles.desk.transfer.files import reading
from puzzles.desk.transfer.files.writing import FORMATS
from puzzles.models import Daily, Puzzle
from puzzles.models.packs import Pack
from puzzles.packs import editing
from puzzles.submissions import deciding, sending
from solver import Board, Geometry
from solver.shapes import with_shape
from tests.desk import Desk, as_shown, make_staff, url
from tests.factories import NOON, make_daily, make_player, make_puzzle
from tests.pack_factories import make_pack
from tests.puzzles.desk.transfer.test_commands import EXPORTS, SHAPES
from tests.puzzles.desk.transfer.workbooks import xlsx

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

A, B = "bbww/bwww/wwwb/wwbb", "bbb/bwb/bbb"


def run(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def contents(pack):
    boards = [(one.board, one.title, one.credit) for one in pack.puzzles()]
    return pack.title, pack.description, boards


def preview(desk, name, data, **fields):
    return desk.post("import", file=SimpleUploadedFile(name, data), **fields)


def press(desk, page, **fields):
    return desk.client.post(page.request["PATH_INFO"], as_shown(page) | fields, follow=True)


@pytest.mark.parametrize("extension", FORMATS)
def test_a_pack_comes_back_with_its_title_description_order_and_credits(tmp_path, extension):
    make_daily()
    knight = make_puzzle(Board(with_shape(Geometry(5, 5, wrap=True), "knight"), 0).press(3, 7))
    Puzzle.objects.filter(pk=knight.pk).update(title="=1+1", author="Zoë; -x")
    sent = sending.send(make_player(), Board.parse(A), "Corners", NOON)
    deciding.accept(sent, accepted := deciding.prove(sent), sent.title, "", NOON)
    pack = editing.create(
        '@Home, "at last"', "+" + "é" * 499, [accepted, make_puzzle(B), knight], NOON
    )
    before = contents(pack)
    assert [credit for _, _, credit in before[2]] == ["ada", "", "Zoë; -x"]
    run("export_puzzles", file := tmp_path / f"out.{extension}", "--pack", pack.slug)
    assert "has these boards already" in run("import_puzzles", file, "--pack")

    pack.delete()
    Puzzle.objects.filter(daily=None).delete()
    assert "The file names a pack" in run("import_puzzles", file, "--dry-run")
    assert "Made the draft pack" in run("import_puzzles", file, "--pack")
    assert (contents(Pack.objects.get()), Pack.objects.get().state) == (before, "draft")


@pytest.mark.parametrize("sample", sorted(EXPORTS.glob("packs/*")), ids=lambda path: path.name)
def test_every_releases_export_of_a_pack_imports(sample):
    run("import_puzzles", sample, "--pack")
    shaped = Board.from_rows(["bw", "wb"], shapes=SHAPES)
    assert contents(Pack.objects.get()) == (
        '@Home, "at last"',
        "Two boards, for Zoë.",
        [(shaped, "'=already marked", "007"), (Board.parse(A), "", "")],
    )


def test_a_curator_makes_a_pack_of_any_file_and_exports_it():
    desk, here = Desk(), make_puzzle(B)
    rows = [["board", "date"], [A, date(2031, 4, 3)], [B, "03/04/2031"], [A, None]]
    page = preview(desk, "spring_boards.xlsx", xlsx({"Sheet": rows}))
    page = press(desk, page, reread="as_pack")
    assert as_shown(page)["pack_title"] == ["spring boards"]
    assert "Dates are passed over" in page.text
    page = press(desk, page, reread="", pack_title="Spring")
    assert "Made “Spring”" in press(desk, page, pack_description="Two\r\nboards.").text
    pack = Pack.objects.get()
    assert (pack.description, [one.rows for one in pack.puzzles()]) == ("Two boards.", [A, B])
    assert pack.puzzles()[1] == here
    assert not Daily.objects.filter(date__year=2031).exists()

    other = Desk(make_staff("dora"))
    assert "Download" in other.get("pack_export", pack.pk).text
    assert other.previewed == set()
    exported = other.post("pack_export", pack.pk, format="json").json()
    assert [(row["board"], row["pack"]) for row in exported] == [(A, "Spring"), (B, "Spring")]
    assert other.previewed == {one.key for one in pack.puzzles()}


def test_a_title_beside_a_list_of_levels_names_the_pack(tmp_path):
    levels = {"name": "Spring", "description": "Gentle.", "levels": [{"board": A, "name": "One"}]}
    (file := tmp_path / "levels.json").write_text(json.dumps(levels))
    run("import_puzzles", file, "--pack")
    assert contents(Pack.objects.get()) == ("Spring", "Gentle.", [(Board.parse(A), "One", "")])


def test_a_pack_that_cannot_be_made_imports_nothing(monkeypatch):
    desk = Desk()
    page = preview(desk, "two.txt", f"{A}\n\n{B}".encode(), pack="True")
    refused = press(desk, page, pack_title=" ", pack_description="Kept")
    assert "Title: This field is required." in refused.text
    assert as_shown(refused)["pack_description"] == ["Kept"]
    with monkeypatch.context() as patch:
        patch.setattr(pack_files, "MAX_BOARDS", 1)
        assert "Nothing was imported. A pack holds 1 to 1 boards" in press(desk, page).text
    Group.objects.get(name="Curator").permissions.through.objects.filter(
        permission__codename="add_pack"
    ).delete()
    assert press(desk, page).status_code == 403
    assert desk.client.get(f"{url('import')}?pack").status_code == 403
    assert not Puzzle.objects.filter(origin="imported").exists()


def test_a_published_packs_board_gets_no_date_from_a_file(tmp_path):
    make_pack([make_puzzle(A)])
    (file := tmp_path / "dated.csv").write_text(f"board,date\n{A},2031-04-03")
    with pytest.raises(CommandError, match="Row 2: It is a pack's board"):
        run("import_puzzles", file)


def test_an_unknown_or_empty_pack_is_not_exported():
    make_pack([], published=False)
    with pytest.raises(CommandError, match=r"no pack named 'corner'. The packs are: corners"):
        run("export_puzzles", "--pack", "corner")
    with pytest.raises(CommandError, match="no boards to export"):
        run("export_puzzles", "--pack", "corners")


def test_a_packs_name_typed_in_two_ways_is_one_name():
    data = b"board,pack,pack description\nbbw/bww/www,Spring,Easy\nwbw/bbb/wbw,SPRING.,"
    contents = reading.read(data, reading.Options(pack=True))
    assert (contents.pack_title, contents.pack_description) == ("Spring", "Easy")
