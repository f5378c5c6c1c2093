import pytest
from django.contrib.auth.models import Group
from playwright.sync_api import expect

from puzzles.models import Daily
from tests.browser.actions import DESKTOP, PHONE, assert_accessible, button, sign_in
from tests.factories import make_player


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_curator_corrects_an_import_and_exports_it(new_page, device, tmp_path, clock):
    make_player("cleo", is_staff=True).groups.add(Group.objects.get(name="Curator"))
    file = tmp_path / "April.csv"
    rows = "Board;Date;Title\r\nbbww/bwww/wwwb/wwbb;03.04.2027;Café\r\nbbb/bwb/bbb;;\r\n"
    file.write_bytes(rows.encode("cp1252"))
    page = new_page(**device)
    sign_in(page, "cleo")
    page.goto("/admin/puzzles/puzzle/")
    page.get_by_role("link", name="Import", exact=True).click()
    page.get_by_label("File", exact=True).set_input_files(file)
    page.get_by_text("Dates, encoding, symbols, shape and wrap").click()
    assert_accessible(page)
    button(page, "Preview").click()
    expect(page.get_by_text("could be 4 March 2027 or 3 April 2027")).to_be_visible()
    assert_accessible(page)

    page.get_by_label("A date such as").select_option("day-first")
    button(page, "Read it again").click()
    expect(page.get_by_text("Sat 3 Apr 2027")).to_be_visible()
    button(page, "Import 2 puzzles").click()
    expect(page.get_by_text("Imported April.csv.")).to_be_visible()
    assert Daily.objects.get(date="2027-04-03").puzzle.title == "Café"

    page.get_by_role("link", name="Export", exact=True).click()
    assert_accessible(page)
    with page.expect_download() as download:
        button(page, "Download").click()
    assert "bbww/bwww/wwwb/wwbb,2027-04-03,Café" in download.value.path().read_text("utf-8")
