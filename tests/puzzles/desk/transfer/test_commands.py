"""import_puzzles and export_puzzles, and the promise that an export imports again."""

import csv
import io
import json
from datetime import date
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from puzzles.boards import proving
from puzzles.desk import curation
from puzzles.desk.transfer.files import reading
from puzzles.desk.transfer.files.writing import FORMATS
from puzzles.models import Daily, Puzzle
from solver import Board
from tests.factories import NOON, TODAY, days_ago, make_daily, make_puzzle
from tests.services.site import Site

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

# Written by each release, and never changed afterwards.
EXPORTS = Path(__file__).with_name("exports")
SHAPES = [[0, 3], [1], [2], [3]]
SITE = [
    ("bbb/bbb/bbb", False, None, 'Past; "quoted", too', "Zoë 🏠", days_ago(2)),
    ("bbbb/bbbb/bbbb/bbbb", False, None, "", "", TODAY),
    ("_bw/bbb/wbw", True, None, "=1+1", "@home;-x", date(2027, 2, 10)),
    ("bw/wb", False, SHAPES, "'=already marked", "007", None),
]


def build_site():
    for rows, wrap, shapes, title, author, day in SITE:
        board = Board.from_rows(rows.split("/"), wrap=wrap, shapes=shapes)
        if day and day <= TODAY:
            puzzle = make_daily(day, board).puzzle
        else:
            puzzle = make_puzzle(board)
            if day:
                curation.assign(puzzle, day, NOON)
        Puzzle.objects.filter(pk=puzzle.pk).update(title=title, author=author)


def site_now():
    fields = ("rows", "wrap", "shapes", "title", "author", "daily__date")
    return list(Puzzle.objects.order_by("pk").values_list(*fields))


def exported(file):
    """As another program would read it."""
    text = file.read_text("utf-8-sig")
    if file.suffix == ".csv":
        return list(csv.DictReader(io.StringIO(text)))
    return json.loads(text) if file.suffix == ".json" else [*map(json.loads, text.splitlines())]


def run(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


@pytest.mark.parametrize("extension", FORMATS)
def test_an_export_adds_nothing_to_its_own_site_and_is_whole_in_an_empty_one(extension, tmp_path):
    build_site()
    file = tmp_path / f"out.{extension}"
    run("export_puzzles", file)
    before = list(Puzzle.objects.values()), list(Daily.objects.values())
    assert "4 rows: 4 already here.\n" in run("import_puzzles", file)
    assert (list(Puzzle.objects.values()), list(Daily.objects.values())) == before

    Daily.objects.all().delete()
    Puzzle.objects.all().delete()
    assert run("import_puzzles", file).count("has begun, so the date is not used") == 2
    assert site_now() == [(*row[:5], row[5] if row[5] and row[5] > TODAY else None) for row in SITE]


@pytest.mark.parametrize("extension", FORMATS)
def test_every_releases_export_reads_the_same(extension):
    samples = sorted(EXPORTS.glob(f"*.{extension}"))
    assert samples
    for sample in samples:
        contents = reading.read(sample.read_bytes(), reading.Options())
        assert contents.notices == []
        assert [
            (str(row.board), row.board.wrap, row.board.shapes, row.title, row.author, row.day)
            for row in contents.rows
        ] == SITE


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_of_an_export_is_a_formula(separator, tmp_path):
    build_site()
    run("export_puzzles", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
    assert any("=1+1" in cell for cell in cells)
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize(
    ("only", "wanted"),
    [("all", [0, 1, 2, 3]), ("past", [0]), ("future", [2]), ("unscheduled", [3])],
)
def test_what_an_export_holds(only, wanted, capsysbinary):
    build_site()
    proving.proven_puzzle(Board.parse("bb/bb"), Puzzle.Origin.PRACTICE).save()
    for change in ({"review": "candidate"}, {"review": "rejected"}, {"status": "failed"}):
        Puzzle.objects.filter(pk=make_puzzle().pk).update(**change)
    call_command("export_puzzles", "--only", only, "--format", "jsonl")
    rows = reading.read(capsysbinary.readouterr().out, reading.Options()).rows
    assert [str(row.board) for row in rows] == [SITE[index][0] for index in wanted]


@pytest.mark.parametrize("extension", ["csv", "json"])
def test_an_export_of_nothing_imports(extension, tmp_path):
    run("export_puzzles", tmp_path / f"out.{extension}")
    assert run("import_puzzles", tmp_path / f"out.{extension}") == "0 rows: nothing to add.\n"


def test_a_dry_run_lists_every_row_and_writes_nothing(tmp_path):
    (tmp_path / "in.csv").write_text("board;date;title\nbb/bb;3/4/2027;Four\nbb/bb\n")
    assert run("import_puzzles", tmp_path / "in.csv", "--dry-run", "--dates", "day-first") == (
        'Row 2: New. bb/bb, par 4, 2027-04-03, "Four". '
        "It is far from Saturday’s recipe: it is 2×2, not 7×7; its par is 4, not 9 to 11.\n"
        "Row 3: Duplicate. bb/bb, par 4. It is the board of row 2.\n"
        "2 rows: 1 new, 1 repeated in the file. 1 takes a day.\n"
        "This was a dry run, so nothing was imported.\n"
    )
    assert not Puzzle.objects.exists()


def test_the_limit_can_be_lifted(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_ROWS", 1)
    (tmp_path / "in.csv").write_text("board\nbb/bb\nbw/ww\n")
    with pytest.raises(CommandError, match="more than one board"):
        run("import_puzzles", tmp_path / "in.csv")
    assert "2 new" in run("import_puzzles", tmp_path / "in.csv", "--no-limit")


@pytest.mark.one_database
def test_on_a_site_that_has_never_run_and_in_an_ascii_terminal(tmp_path):
    site = Site(tmp_path, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    (tmp_path / "good.csv").write_text("board,title\nbb/bb,Zoë\n", encoding="utf-8")
    assert site.command("import_puzzles", tmp_path / "good.csv", "-v", "2").returncode == 0
    assert "bb/bb,,Zoë" in site.command("export_puzzles").stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [("board\nww/ww\nwww/www\n", "Row 2: This board is already"), (None, "No such")],
)
def test_a_refused_import_is_status_2_and_one_line(tmp_path, text, cause):
    if text:
        (tmp_path / "in.csv").write_text(text)
    with pytest.raises(CommandError, match=cause) as refusal:
        run("import_puzzles", tmp_path / "in.csv", "--dry-run")
    assert (refusal.value.returncode, len(str(refusal.value).splitlines())) == (2, 1)


@pytest.mark.parametrize("extension", FORMATS)
def test_a_named_shape_goes_out_with_its_name_and_comes_back(extension, tmp_path):
    given = "board,shape,wrap\nbww/wwb/wbw,,\nbww/wbw/www,Diagonal,\nbwb/wbw/bwb,cross,\n"
    (tmp_path / "in.csv").write_text(given + "bbwb/bbwb/wwww/bbwb,square,yes\n")
    listed = run("import_puzzles", tmp_path / "in.csv", "--shape", "knight", "-v", "2")
    assert "Row 2: New. bww/wwb/wbw, knight shape, par 1." in listed
    before, file = site_now(), tmp_path / f"out.{extension}"
    run("export_puzzles", file)
    assert [one.get("shape") or None for one in exported(file)] == [
        "knight",
        "diagonal",
        None,
        "square",
    ]
    assert [bool(one.get("shapes")) for one in exported(file)] == [True, True, False, True]
    Puzzle.objects.all().delete()
    run("import_puzzles", file)
    assert site_now() == before


@pytest.mark.parametrize("extension", FORMATS)
def test_an_export_keeps_the_keys_and_columns_of_every_release(extension, tmp_path):
    build_site()
    run("export_puzzles", file := tmp_path / f"out.{extension}")
    for sample in EXPORTS.glob(f"*.{extension}"):
        for old, new in zip(exported(sample), exported(file), strict=True):
            assert list(new)[: len(old)] == list(old)
            # A label is worked out afresh by each release.
            assert {key: new[key] for key in old} == old | {"difficulty": new["difficulty"]}
