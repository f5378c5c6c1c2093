import pytest
from django.contrib.auth.models import Group
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from puzzles.models import Daily, Puzzle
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
    page.get_by_text("Shape, dates, encoding, symbols and wrap").click()
    assert_accessible(page)
    button(page, "Preview").click()
    expect(page.get_by_text("could be 4 March 2027 or 3 April 2027")).to_be_visible()
    assert_accessible(page)

    page.get_by_label("A date such as").select_option("day-first")
    button(page, "Read it again").click()
    expect(page.get_by_text("Sat 3 Apr 2027")).to_be_visible()
    button(page, "Import 2 puzzles anyway").click()
    expect(page.get_by_text("Imported April.csv.")).to_be_visible()
    assert Daily.objects.get(date="2027-04-03").puzzle.title == "Café"

    page.get_by_role("link", name="Export", exact=True).click()
    assert_accessible(page)
    with page.expect_download() as download:
        button(page, "Download").click()
    assert "bbww/bwww/wwwb/wwbb,2027-04-03,Café" in download.value.path().read_text("utf-8")


def test_an_import_on_a_phone_survives_interruptions(new_page, clock):
    make_player("cleo", is_staff=True).groups.add(Group.objects.get(name="Curator"))
    text = "board,date\nbbww/bwww/wwwb/wwbb,03/04/2027\nbbb/bwb/bbb,"
    page = new_page(**PHONE | {"viewport": {"width": 375, "height": 667}})
    sign_in(page, "cleo")
    page.goto(reverse("admin:puzzles_import"))
    pasted = page.get_by_label("Or paste")
    pasted.fill(text)
    page.reload()
    expect(pasted).to_have_value(text)

    Session.objects.all().delete()
    button(page, "Preview").click()
    page.wait_for_url("**/login/**")
    sign_in(page, "cleo")
    page.goto(reverse("admin:puzzles_import"))
    expect(pasted).to_have_value(text)
    button(page, "Preview").click()

    order = page.get_by_label("A date such as")
    expect(order).to_be_visible()
    options, bar = (page.locator(part).bounding_box() for part in (".reread", ".action-bar"))
    assert bar["y"] >= options["y"] + options["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    order.select_option("day-first")
    button(page, "Read it again").click()
    expect(page.get_by_text("Sat 3 Apr 2027")).to_be_visible()
    page.go_back()
    expect(order).to_have_value("")
    page.go_forward()
    second_tab = page.context.new_page()
    second_tab.goto(page.url)
    button(page, "Import 2 puzzles anyway").dblclick()
    expect(page.get_by_text("Imported Pasted text.")).to_be_visible()
    button(second_tab, "Import 2 puzzles anyway").click()
    expect(second_tab.get_by_text("That file has been imported")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("That file has been imported")).to_be_visible()
    assert Puzzle.objects.filter(origin=Puzzle.Origin.IMPORTED).count() == 2
    expect(pasted).to_have_value("")
