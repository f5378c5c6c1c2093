import json
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse, reverse_lazy

from puzzles.desk import curation
from puzzles.desk.tasks import discard_stale_uploads
from puzzles.desk.transfer import uploads
from puzzles.desk.transfer.files.reading import MAX_BYTES
from puzzles.models import Daily, Puzzle
from puzzles.models.upload import Upload
from tests.factories import NOON, TODAY, days_ago, make_daily, make_player, make_puzzle, play

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

IMPORT, EXPORT = reverse_lazy("admin:puzzles_import"), reverse_lazy("admin:puzzles_export")
TOMORROW = TODAY + timedelta(days=1)
A, B = "bbww/bwww/wwwb/wwbb", "bbb/bwb/bbb"
FILE = f"board;date;title\n{A};{TOMORROW};<b>Corners</b>\n{B};;Ring\n{B};;Again\n"


def staff(name, group):
    player = make_player(name, is_staff=True)
    player.groups.set(Group.objects.filter(name=group))
    return player


@pytest.fixture
def curator(client):
    player = staff("cleo", "Curator")
    client.force_login(player)
    return player


def send(client, text=FILE, **options):
    file = SimpleUploadedFile("march.csv", text.encode() if isinstance(text, str) else text)
    return client.post(IMPORT, {"file": file, **options}, follow=True)


def confirm(client, preview, **options):
    fields = {"plan": preview.context["plan"].fingerprint, **options}
    return client.post(preview.request["PATH_INFO"], fields, follow=True)


def test_a_file_is_read_another_way_from_its_preview(client, curator):
    preview = send(client, f"board;title\n{A};Углы\n".encode("cp1251"), wrap="1")
    assert "Углы" not in preview.text
    assert preview.context["options"]["wrap"].value()

    def reread(**options):
        return client.post(preview.request["PATH_INFO"], {"reread": "", **options}, follow=True)

    assert "valid choice" in reread(encoding="klingon").text
    confirm(client, reread(encoding="cp1251"))
    assert list(Puzzle.objects.values_list("title", "wrap")) == [("Углы", False)]


@pytest.mark.usefixtures("curator")
def test_only_a_date_with_two_readings_asks_for_the_order(client):
    assert send(client, f"board,date\n{A},03/04/2027").context["asks_date_order"]
    assert not send(client, f"board,date\n{A},day-first").context["asks_date_order"]


@pytest.mark.usefixtures("curator")
def test_an_option_changed_on_the_preview_is_never_passed_over(client):
    preview = confirm(client, send(client, "bww/wwb/wbw"), dates="", shape="knight")
    assert "Nothing was imported, because the options have changed." in preview.text
    assert "knight shape" in preview.text
    assert not Puzzle.objects.exists()
    confirm(client, preview, dates="", shape="knight")
    assert Puzzle.objects.get().shapes[0] == [0, 5, 7]


@pytest.mark.usefixtures("curator")
def test_an_encoding_is_for_files_and_leaves_pasted_text_alone(client):
    fields = {"text": f"board,title\n{A},Été", "encoding": "cp1251"}
    preview = client.post(IMPORT, fields, follow=True)
    assert preview.context["page"][0].entry.title == "Été"
    assert "encoding" not in preview.context["options"].fields


@pytest.mark.usefixtures("curator")
def test_a_preview_kept_by_the_first_release_can_be_confirmed(client):
    preview, upload = send(client), Upload.objects.get()
    del upload.options["shape"]
    for entry in upload.entries:
        del entry["problem_code"]
    upload.save()
    assert "Imported march.csv." in confirm(client, preview, dates="").text


def test_a_preview_adds_nothing_and_confirming_adds_everything_once(client, curator):
    preview = send(client)
    assert "3 rows: 2 new, 1 repeated in the file. 1 takes a day." in preview.text
    assert "&lt;b&gt;Corners" in preview.text
    assert not Puzzle.objects.exists()

    assert "Imported march.csv." in confirm(client, preview).text
    assert "has been imported" in confirm(client, preview).text
    assert (Puzzle.objects.count(), Daily.objects.get().puzzle.rows) == (2, A)
    history = LogEntry.objects.filter(user=curator, change_message__contains="march.csv")
    assert {entry.object_repr for entry in history} == {
        "<b>Corners</b>",
        "Ring",
        "Thursday 4 February 2027",
    }
    assert "There is nothing to add" in send(client).text


def test_a_previewed_board_costs_the_curator_its_rank(client, curator):
    daily = make_daily(board=B)
    send(client)
    assert not play(curator, daily).ranked


@pytest.mark.usefixtures("curator")
def test_problems_are_shown_first_and_cannot_be_confirmed(client):
    preview = send(client, f"{FILE}ww/ww;;Blank\n")
    assert [line.entry.number for line in preview.context["page"]] == [5]
    assert "Import 2 puzzles" not in preview.text
    assert "Nothing was imported. Row 5" in confirm(client, preview).text
    assert not Puzzle.objects.exists()


@pytest.mark.usefixtures("curator")
def test_a_day_taken_since_the_preview_is_a_clear_conflict(client):
    preview = send(client)
    theirs = curation.assign(make_puzzle(), TOMORROW, NOON).puzzle
    page = confirm(client, preview).text
    assert "changed since the preview" in page
    assert "A curator has already chosen another puzzle" in page
    assert list(Puzzle.objects.all()) == [theirs]


@pytest.mark.usefixtures("curator")
def test_the_options_and_pasted_text_are_used(client):
    data = "board,date,title\n00/00,3/4/2027,Углы".encode("cp1251")
    confirm(client, send(client, data, dates="month-first", encoding="cp1251", black="0", wrap="1"))
    puzzle = Puzzle.objects.get()
    assert (puzzle.rows, puzzle.wrap, puzzle.title) == ("bb/bb", True, "Углы")
    assert str(puzzle.daily.date) == "2027-03-04"
    pasted = client.post(IMPORT, {"text": f"board\ttitle\r\n{A}\tÉté"}, follow=True)
    assert pasted.context["page"][0].entry.title == "Été"


@pytest.mark.parametrize(
    ("data", "fields", "message"),
    [
        pytest.param(b"b" * (MAX_BYTES + 1), {}, "larger than 10 MB", id="large"),
        (b"", {}, "empty"),
        (b"PK\x03\x04", {}, "not a workbook, or it is damaged"),
        (b"bb/bb", {"encoding": "klingon"}, "valid choice"),
    ],
)
@pytest.mark.usefixtures("curator")
def test_an_unreadable_file_is_explained(client, data, fields, message):
    assert message in send(client, data, **fields).text
    assert not Upload.objects.exists()


@pytest.mark.usefixtures("curator")
def test_awkward_text_is_previewed_and_never_an_error(client):
    rows = [{"board": "b\0/\ud800", "\0\ud800": 1}, {"board": B, "title": "\0", "date": "\ud800"}]
    assert "2 with problems" in send(client, json.dumps(rows)).text
    assert "Choose a file" in client.post(IMPORT).text


@pytest.mark.usefixtures("curator")
def test_a_long_preview_is_paged_and_costs_no_more_queries(client):
    counts = []
    for rows in (3, 250):
        url = send(client, "board\n" + f"{A}\n" * rows).request["PATH_INFO"]
        with CaptureQueriesContext(connection) as queries:
            page = client.get(url, {"show": "duplicate", "page": 3}).context["page"]
        counts.append(len(queries))
    assert (page.start_index(), page.end_index(), counts[0]) == (201, 249, counts[1])


@pytest.mark.usefixtures("curator")
def test_uploads_are_private_few_and_short_lived(client, clock):
    for _ in range(uploads.KEPT_PER_CURATOR + 2):
        clock.shift(1)
        url = send(client).request["PATH_INFO"]
    assert Upload.objects.count() == uploads.KEPT_PER_CURATOR
    other = Client()
    other.force_login(staff("other", "Curator"))
    assert (other.get(url).url, client.get(url).status_code) == (IMPORT, 200)
    clock.shift(uploads.KEPT_FOR)
    assert client.get(url).url == IMPORT
    discard_stale_uploads()
    assert not Upload.objects.exists()


def test_an_export_costs_the_ranks_of_the_boards_in_it_and_no_others(client, curator):
    closed, today = make_daily(days_ago(2)), make_daily()
    ahead = make_daily(TOMORROW, published=False)
    client.get(EXPORT, {"only": "all", "format": "csv"})
    past = client.post(EXPORT, {"only": "past", "format": "json"})
    assert [puzzle["board"] for puzzle in past.json()] == [closed.puzzle.rows]
    assert not curator.previews.exists()

    whole = client.post(EXPORT, {"only": "all", "format": "csv"})
    assert 'filename="token-flip-puzzles-2027-02-03.csv"' in whole["Content-Disposition"]
    assert set(curator.previews.values_list("key", flat=True)) == {today.key, ahead.key}
    assert "3 rows: 3 already here." in send(client, whole.content).text


@pytest.mark.parametrize("method", ["get", "post"])
def test_only_curators_get_in(client, curator, method):
    preview = reverse("admin:puzzles_import_preview", args=[send(client).context["upload"].pk])
    for visitor, status in [(make_player(), 302), (staff("mod", "Moderator"), 403)]:
        client.force_login(visitor)
        for url in (IMPORT, preview, EXPORT):
            assert getattr(client, method)(url).status_code == status


def test_dates_need_the_permission_to_schedule(client):
    helper = staff("helper", None)
    allowed = ["add_puzzle", "view_puzzle", "view_daily"]
    helper.user_permissions.set(Permission.objects.filter(codename__in=allowed))
    client.force_login(helper)
    assert confirm(client, send(client)).status_code == 403
    assert not Puzzle.objects.exists()
    confirm(client, send(client, A))
    assert Puzzle.objects.count() == 1
