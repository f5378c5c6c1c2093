"""Train's next step, and the one count of techniques that it shares with the course."""

import re
from datetime import timedelta

import pytest
from django.db import connection

from puzzles.learn import course, progress
from puzzles.models import Attempt
from puzzles.play import pars
from tests.api_client import Api
from tests.factories import NOON, make_daily, make_player, make_puzzle, play
from tests.puzzles.play.test_win import milestones, practise
from tests.puzzles.training.training import deal, finish, train

pytestmark = pytest.mark.usefixtures("db", "clock")

EARLIER, LATER = NOON - timedelta(days=1), NOON + timedelta(minutes=1)


def finish_lessons(player, *slugs, now=NOON):
    steps = [{"lesson": slug, "step": n} for slug in slugs for n in course.LESSONS[slug].needed]
    progress.record(player, steps, now)


def up_next(player):
    """The heading, and the words on the one button."""
    page = Api(player).client.get("/train/").text
    card = re.search(r'id="up-next".*?</section>', page, re.S)[0]
    (action,) = re.findall(r'class="button[^>]*>([^<]*)', card)
    return re.search(r"<h2[^>]*>(.*?)</h2>", card)[1], action


def shown_pars(player):
    """By technique, once Train and the course are seen to agree."""
    client = Api(player).client
    on_train, in_course = (
        re.search(r'id="techniques".*?</section>', client.get(path).text, re.S)[0]
        for path in ("/train/", "/learn/")
    )
    assert on_train == in_course
    rows = re.findall(r'data-technique="(.*?)".*?"(\d) of 5 at par"', on_train, re.S)
    return {name: int(count) for name, count in rows if count != "0"}


def test_train_follows_the_course_or_rated_boards_whichever_came_last():
    ada = make_player()
    assert up_next(None) == up_next(ada) == ("Crosses", "Start the lesson")
    finish_lessons(ada, "crosses", now=EARLIER)
    assert up_next(ada) == ("False crosses", "Continue the course")
    attempt = deal(ada)
    assert up_next(ada) == ("A board is waiting", "Finish your board")
    finish(attempt)
    assert up_next(ada) == ("A board at your level", "Next board")
    finish_lessons(ada, "false-crosses", now=LATER)
    assert up_next(ada) == ("Corners", "Continue the course")


def test_after_the_course_come_rated_boards():
    ada = make_player()
    finish_lessons(ada, *(lesson.slug for lesson in course.TO_PAR.lessons))
    assert up_next(ada) == ("A board at your level", "Start training")


def test_a_strong_daily_player_is_not_sent_to_the_first_lesson(monkeypatch):
    monkeypatch.setattr(pars, "TO_MASTER", 1)
    ada = make_player()
    play(ada, make_daily(par=9, technique="two-guesses"))
    assert up_next(ada) == ("A board at your level", "Start training")


def test_a_miss_is_offered_again_and_a_weakness_leads_to_its_lesson_and_then_to_its_boards():
    ada = make_player()
    train(ada, None, theme="chase")
    assert up_next(ada) == ("Your last board", "Try it again")
    train(ada, None, 0, theme="chase")
    assert up_next(ada) == (course.LESSONS["chase"].title, "Start the lesson")
    finish_lessons(ada, "chase", now=EARLIER)
    assert up_next(ada) == ("Chase", "Practise these")
    assert 'aria-label="Lesson done: Chase"' in Api(ada).client.get("/train/").text


def test_a_technique_that_a_result_announces_shows_on_train_and_in_the_course():
    ada = make_player()
    practise(ada, make_puzzle(par=6, technique="chase"), over_par=1)
    assert shown_pars(ada) == {}
    daily = play(ada, make_daily(par=6, technique="chase"))
    assert "A new technique: Chase." in milestones(daily)
    assert shown_pars(ada) == {"chase": 1}
    later = [practise(ada, make_puzzle(par=6, technique="chase"), minute=n) for n in range(2, 7)]
    mastered = ["You have mastered a technique: Chase."]
    assert [milestones(attempt) for attempt in later] == [[], [], [], mastered, []]
    assert shown_pars(ada) == {"chase": 5}


def test_a_mirrored_board_also_counts_for_symmetry():
    ada = make_player()
    (attempt,) = train(ada, 0, theme="symmetry")
    assert "A new technique: Symmetry." in milestones(attempt)
    assert shown_pars(ada) == {attempt.puzzle.technique: 1, "symmetry": 1}


def test_a_long_history_is_read_once_a_day_and_todays_pars_show_at_once(
    monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(pars, "LONG_HISTORY", 2)
    ada = make_player()
    for _ in range(3):
        practise(ada, make_puzzle(par=6, technique="chase"))
    Attempt.objects.update(started_at=EARLIER, ended_at=EARLIER)
    assert pars.by_theme(ada, NOON)["chase"] == 3
    practise(ada, make_puzzle(par=6, technique="chase"))
    with django_assert_num_queries(1):
        assert pars.by_theme(ada, NOON)["chase"] == 4
    assert pars.by_theme(ada, NOON + timedelta(days=1))["chase"] == 4


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's plan.")
def test_each_par_is_checked_against_its_own_board_and_not_the_whole_history():
    assert "(player_id=? AND puzzle_id=?)" in pars.found_by(1).explain()
