from datetime import timedelta

import pytest

from puzzles.accounts import guests, idle_guests, lifecycle, personal_data
from puzzles.core.errors import Conflict
from puzzles.learn import progress
from puzzles.learn.player_data import PLAYER_DATA
from puzzles.models.course import LessonStep
from puzzles.players.models import Player
from tests.api_client import Api, assert_error
from tests.factories import NOON, make_player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

PATH = "lessons/progress/"


def steps(lesson, *numbers):
    return [{"lesson": lesson, "step": number} for number in numbers]


def test_a_guest_is_made_only_when_there_is_something_to_save():
    api = Api()
    for path in ("/learn/", "/learn/crosses/", "/learn/quiet/"):
        assert api.client.get(path).status_code == 200
    nothing = {"steps": [], "finished": [], "next": "crosses"}
    assert api.get(PATH).json() == api.post(PATH, {"steps": []}).json() == nothing
    assert not Player.objects.exists()
    api.post(PATH, {"steps": steps("quiet", 0), "account": None})
    assert Player.objects.get().is_guest
    assert api.get(PATH).json()["finished"] == ["quiet"]


def test_steps_add_up_and_one_sent_again_counts_once():
    api = Api(make_player())
    for sent in (steps("order", 0), steps("twice", 0, 0), steps("order", 0)):
        answer = api.post(PATH, {"steps": sent}).json()
    assert answer["steps"] == steps("order", 0) + steps("twice", 0)
    assert "2 of 8 lessons done." in api.client.get("/learn/").text


def test_three_drills_finish_a_lesson_and_continue_leads_to_the_one_in_hand():
    api = Api(make_player())
    begun = api.post(PATH, {"steps": steps("chase", 0, 1, 2)}).json()
    assert (begun["finished"], begun["next"]) == ([], "chase")
    page = api.client.get("/learn/").text
    assert 'href="/learn/chase/">Continue' in page
    assert "2 of 3 drills" in page
    ended = api.post(PATH, {"steps": steps("chase", 3) + steps("crosses", 1, 2, 3)}).json()
    assert (ended["finished"], ended["next"]) == (["crosses", "chase"], "false-crosses")
    for finished, following in [("order", "twice"), ("sieve", "false-crosses")]:
        assert api.post(PATH, {"steps": steps(finished, 0)}).json()["next"] == following


def test_continue_returns_to_a_lesson_that_was_left_for_another():
    api = Api(make_player())
    api.post(PATH, {"steps": steps("corners", 0, 1)})
    assert api.post(PATH, {"steps": steps("pencil", 1, 2, 3)}).json()["next"] == "corners"


def test_continue_returns_to_a_lesson_that_was_left_before_its_first_step_ended():
    api = Api()
    api.post(PATH, {"steps": steps("crosses", 1, 2, 3)})
    api.client.get("/learn/pencil/")
    assert 'href="/learn/pencil/">Continue' in api.client.get("/learn/").text
    api.post(PATH, {"steps": steps("pencil", 1, 2, 3)})
    assert 'href="/learn/choosing-the-edge/">Continue' in api.client.get("/learn/").text


def test_a_guest_is_told_that_only_this_browser_holds_their_lessons():
    for api, is_told in [(Api(), True), (Api(make_player()), False)]:
        api.post(PATH, {"steps": steps("order", 0)})
        assert ("Only this browser remembers" in api.client.get("/learn/").text) == is_told


def test_steps_reach_nobody_but_whoever_did_them():
    ada, bob = make_player("ada"), make_player("bob")
    for caller, account in [(None, ada.pk), (bob, ada.pk), (bob, None)]:
        answer = Api(caller).post(PATH, {"steps": steps("order", 0), "account": account})
        assert_error(answer, 409, "other_player")
    assert not LessonStep.objects.exists()
    assert Player.objects.count() == 2


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (steps("juggling", 0), "no lesson 'juggling'"),
        (steps("order", 1), "has no drills"),
        (steps("chase", 4), "less than or equal to 3"),
        (steps("chase", 1) * 100, "no more than"),
    ],
)
def test_a_step_that_the_course_lacks_is_refused_by_name(sent, cause):
    answer = Api().post(PATH, {"steps": steps("order", 0) + sent})
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]
    assert not Player.objects.exists()


def test_a_guests_steps_are_described_merged_downloaded_and_deleted():
    guest, ada = Player.objects.create_guest(), make_player()
    progress.record(ada, steps("crosses", 1, 2), NOON)
    for done, said in [
        (steps("crosses", 2), []),
        (steps("chase", 1), ["Progress in the lessons is added."]),
        (steps("crosses", 3), ["1 finished lesson is added."]),
        (steps("quiet", 0), ["2 finished lessons are added."]),
    ]:
        progress.record(guest, done, NOON + timedelta(hours=1))
        assert list(PLAYER_DATA.describe_merge(guest, ada, NOON).adds) == said
    guests.merge(guest, ada, NOON)
    assert [lesson.slug for lesson in progress.progress_of(ada).finished] == ["crosses", "quiet"]
    downloaded = personal_data.collect(ada, NOON)["lessons"]
    assert len(downloaded) == 5
    assert downloaded[1] == {"lesson": "crosses", "step": 2, "done_at": NOON}
    lifecycle.delete_account(ada, NOON)
    assert not LessonStep.objects.exists()


def test_a_guest_who_only_learns_is_idle_from_their_last_step():
    guest = Player.objects.create_guest()
    later = NOON + idle_guests.KEPT_WITH_A_RESULT
    progress.record(guest, steps("crosses", 1), later)
    assert idle_guests.remove_some(later + timedelta(days=1)) == 0
    assert idle_guests.remove_some(later + idle_guests.KEPT_WITH_A_RESULT + timedelta(days=1)) == 1
    with pytest.raises(Conflict):
        progress.record(guest, steps("crosses", 2), later)
    assert not LessonStep.objects.exists()


def test_whoever_finished_the_first_track_before_it_had_twists_keeps_the_method(client):
    released = (
        "crosses false-crosses corners chase pencil choosing-the-edge one-guess dropping-a-line "
        "two-guesses symmetry sure-method"
    )
    ada = make_player()
    progress.record(ada, [step for slug in released.split() for step in steps(slug, 1, 2, 3)], NOON)
    assert " ".join(lesson.slug for lesson in progress.progress_of(ada).finished) == released
    client.force_login(ada)
    assert "Your method" in client.get("/learn/").text
