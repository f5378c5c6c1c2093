"""The curator's answer, and what follows from it: the credit and the rank."""

import pytest

from puzzles.accounts import guests, lifecycle, personal_data
from puzzles.desk import curation, library
from puzzles.desk.transfer import exporting
from puzzles.models import Attempt, Daily, Puzzle
from puzzles.models.submissions import Submission
from puzzles.players.models import Player
from puzzles.standings import ranking
from puzzles.standings.streaks import streaks_of
from puzzles.submissions import sending
from solver import Board
from tests.api_client import Api
from tests.desk import Desk, ahead, make_chosen
from tests.factories import NOON, at, make_daily, make_player, play

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

BOARD = "bbwwww/bwwwww/wwwwbw/wwwbbb"


@pytest.fixture
def submission():
    make_daily()
    return sending.send(make_player(), Board.parse(BOARD), "too lamps", NOON)


@pytest.fixture
def desk():
    return Desk()


def accept(desk, submission, title="Two lamps"):
    return desk.post("submission", submission.pk, verdict="accept", title=title)


def as_tomorrows_daily(desk, submission):
    accept(desk, submission)
    return curation.assign(Puzzle.objects.get(submission=submission), ahead(1), NOON)


def fate(submission):
    return Api(submission.player).get("submissions/").json()["results"][0]


def test_a_curator_accepts_a_board_under_a_mended_title_without_seeing_it(desk, submission):
    assert "too lamps" in desk.get("batch_changelist").text
    assert "board, hidden" in desk.get("submission", submission.pk).text
    assert "board=" not in desk.get("submission", submission.pk).text
    assert "1 waiting" not in accept(desk, submission).text
    puzzle = Puzzle.objects.library().get(rows=BOARD)
    assert (puzzle.title, puzzle.credit, puzzle.par) == ("Two lamps", "ada", 2)
    assert (puzzle.status, puzzle.review) == ("verified", "approved")
    assert (fate(submission)["state"], fate(submission)["accepted_as"]) == ("accepted", "Two lamps")
    assert desk.previewed == set()
    assert list(desk.get("puzzle_changelist", q="ADA").context["page"]) == [puzzle]
    Player.objects.filter(username="ada").update(stays_anonymous=True)
    assert list(desk.get("puzzle_changelist", q="ADA").context["page"]) == []
    assert ">ada<" not in desk.get("puzzle_change", puzzle.pk).text


def test_looking_at_a_players_board_costs_the_curator_its_rank(desk, submission):
    desk.post("submission_reveal", submission.pk)
    assert f"board={BOARD}" in desk.get("submission", submission.pk).text
    assert desk.previewed == {submission.key}


def test_declining_takes_a_note_which_the_player_and_the_history_get(desk, submission):
    refused = desk.post("submission", submission.pk, verdict="decline", title="Kept", note=" ")
    assert "Write a note to say why" in refused.text
    assert 'value="Kept"' in refused.text
    desk.post("submission", submission.pk, verdict="decline", note="Try a higher par.")
    assert (fate(submission)["state"], fate(submission)["note"]) == (
        "declined",
        "Try a higher par.",
    )
    assert "Declined: Try a higher par." in desk.client.get("/admin/admin/logentry/").text
    assert "was already declined" in accept(desk, submission).text
    assert not Puzzle.objects.filter(rows=BOARD).exists()


def test_a_withdrawn_board_cannot_be_accepted(desk, submission):
    sending.withdraw(submission.player, submission.pk, NOON)
    assert "was already withdrawn" in accept(desk, submission).text


def test_only_the_curator_learns_that_it_is_a_coming_daily(desk, submission):
    make_chosen(ahead(3), "/".join(reversed(BOARD.split("/"))))
    assert "Duplicate" in desk.get("batch_changelist").text
    assert "Keep that out of your note" in desk.get("submission", submission.pk).text
    assert "The site already has this board, as" in accept(desk, submission).text
    assert fate(submission)["state"] == "waiting"


def test_its_day_is_told_only_once_it_has_come(desk, submission, clock):
    daily = as_tomorrows_daily(desk, submission)
    assert fate(submission)["daily"] is None
    assert "the daily of" not in Api(submission.player).client.get("/lab/sent/").text
    clock.move_to(at(daily.date))
    assert "by <bdi>ada</bdi>" in Api().client.get("/").text
    assert fate(submission)["daily"] == str(daily.date)


@pytest.mark.parametrize("way", ["as sent", "touched up", "as a guest"])
def test_its_sender_is_told_why_they_have_no_rank_and_keeps_the_streak(
    desk, submission, clock, way
):
    ada, daily = submission.player, as_tomorrows_daily(desk, submission)
    if way == "touched up":
        library.save(desk.player, daily.puzzle, daily.puzzle.board.press(5), NOON)
    clock.move_to(now := at(daily.date))
    assert "You sent this board in" in Api(ada).client.get("/").text
    daily = Daily.objects.get(pk=daily.pk)
    guest = Player.objects.create_guest()
    own, other = play(guest if way == "as a guest" else ada, daily), play(make_player("bob"), daily)
    guests.merge(guest, ada, now)
    ranking.rebuild()
    assert list(Attempt.objects.filter(ranked=True)) == [other]
    assert streaks_of(ada, now).current == 1
    result = Api(ada).client.get(f"/attempts/{own.pk}/result/").text
    assert "You sent this board in, so it is unranked. You keep your streak." in result
    profile = Api(ada).client.get(ada.get_absolute_url()).text
    assert "Own board" in profile
    assert "Seen early" not in profile
    assert Submission.objects.senders_of([daily.puzzle]) == {ada.pk}
    assert daily.puzzle.credit == "ada"


@pytest.mark.parametrize(
    ("change", "credit"),
    [
        ({"username": "countess"}, "countess"),
        ({"stays_anonymous": True}, "Anonymous"),
        ({"is_hidden": True}, ""),
        (None, ""),
    ],
    ids=["renamed", "anonymous", "hidden", "deleted"],
)
def test_the_credit_follows_the_account(desk, submission, clock, change, credit):
    daily = as_tomorrows_daily(desk, submission)
    if change:
        Player.objects.filter(pk=submission.player_id).update(**change)
    else:
        lifecycle.delete_account(submission.player, NOON)
    clock.move_to(now := at(daily.date))
    shown = Api().get("daily/").json()
    assert (shown["title"], shown["author"]) == ("Two lamps", credit)
    assert ">ada<" not in Api().client.get("/").text
    assert exporting.describe(exporting.chosen(exporting.Scope.ALL, now)[-1])["author"] == credit


def test_the_download_has_each_board_and_its_answer(desk, submission):
    desk.post("submission", submission.pk, verdict="decline", note="Not now.")
    (held,) = personal_data.collect(submission.player, NOON)["submissions"]
    assert (held["board"], held["title"], held["note"]) == (
        BOARD.split("/"),
        "too lamps",
        "Not now.",
    )
