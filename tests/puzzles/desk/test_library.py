"""Finding puzzles, what the desk says of them, and a curator's own data."""

from base64 import b64decode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from puzzles.accounts import personal_data
from puzzles.daily import recipes, schedule
from puzzles.desk import candidates, curation, planning
from puzzles.models import Puzzle
from puzzles.models.mail import MailFault
from solver import Board, Geometry
from solver.shapes import with_shape
from tests.desk import Desk, ahead, make_chosen
from tests.factories import NOON, days_ago, make_daily, make_puzzle

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def desk():
    return Desk()


def found(desk, **query):
    return list(desk.get("puzzle_changelist", **query).context["page"])


def knight_puzzle():
    geometry = with_shape(Geometry(5, 5), "knight")
    return make_puzzle(Board(geometry, geometry.flips[12]))


def test_a_search_ignores_case_in_any_script_and_knows_the_made_up_names(desk):
    named, plain, published = make_puzzle(), make_puzzle(), make_daily(days_ago(2)).puzzle
    desk.post("puzzle_change", named.pk, title="Звезда (a+b)", author="Jo Müller")
    for words in ("MÜLLER", "mu\u0308ller", "müller ЗВЕЗДА", "(A+B)"):
        assert found(desk, q=words) == [named], words
    for words in (str(plain), f"Board {plain.pk}", str(plain.pk)):
        assert found(desk, q=words) == [plain], words
    assert found(desk, q="puzzle 1") == [published]
    assert found(desk, q="M.ller") == []
    assert (
        desk.client.get("/admin/admin/logentry/", {"q": "ЗВЕЗДА"}).context["cl"].result_count == 1
    )


def test_technique_and_twist_stand_beside_the_difficulty_and_technique_filters(desk):
    knight, deep = knight_puzzle(), make_puzzle("wwwww/wwwww/wwbww/wwwww/wwwww")
    assert knight.technique == "crosses" != deep.technique
    assert found(desk, technique="crosses") == [knight]
    assert found(desk, technique=deep.technique) == [deep]
    shapes = ",".join(" ".join(map(str, shape)) for shape in knight.shapes)
    answer = desk.check(knight.rows, knight.pk, shapes=shapes)
    assert (answer["technique"], answer["twist"]) == (knight.get_technique_display(), "Knight")
    curation.assign(knight, ahead(1), NOON)
    for page in (["puzzle_change", knight.pk], ["day", ahead(1)], ["daily_changelist"]):
        text = desk.get(*page).text
        assert ">Knight<" in text
        assert f"{knight.get_technique_display().lower()}<" in text.lower()


def test_a_batch_asks_for_a_technique_and_a_shape(desk):
    desk.post("batch_add", wanted=2, width=5, height=5, technique="one-guess", shape="square")
    while candidates.make_next(NOON):
        pass
    made = Puzzle.objects.filter(batch__isnull=False)
    assert [(one.technique, one.shape) for one in made] == [("one-guess", "square")] * 2
    impossible = desk.post("batch_add", wanted=2, width=3, height=3, max_par=1, technique="deep")
    assert impossible.context["to_order"].non_field_errors()


def test_filling_and_rerolling_give_each_thursday_its_own_twist():
    thursdays = [ahead(1), ahead(8), ahead(15)]
    for day in map(ahead, range(1, 15)):
        if day not in thursdays:
            make_chosen(day)
    made = {day: schedule.generate_puzzle(day) for day in reversed(thursdays)}
    for puzzle in made.values():
        puzzle.save()
    assert len({puzzle.twist for puzzle in made.values()}) == 3
    assert {one.date: one.puzzle for one in planning.match(planning.ready(), 3, NOON)} == made
    rolled = curation.reroll(thursdays[1], NOON).puzzle
    assert recipes.distance(rolled, recipes.recipe_on(thursdays[1])) == 0


def test_the_download_has_a_curators_own_previews_and_uploads(desk):
    hidden = make_puzzle()
    desk.post("puzzle_reveal", hidden.pk)
    desk.post("import", file=SimpleUploadedFile("mine.txt", b"bbw\nbww\nwww\n"))
    data = personal_data.collect(desk.player, NOON)
    assert {one["board_key"] for one in data["previews"]} == desk.previewed > {hidden.key}
    [upload] = data["uploads"]
    assert (upload["name"], b64decode(upload["content_base64"])) == ("mine.txt", b"bbw\nbww\nwww\n")


def test_the_front_page_shows_a_failing_mail_server(desk):
    assert "Mail is not going out" not in desk.client.get("/admin/").text
    MailFault.objects.create(reason="The mail server refused the password.", after_connecting=False)
    assert "The mail server refused the password." in desk.client.get("/admin/").text
