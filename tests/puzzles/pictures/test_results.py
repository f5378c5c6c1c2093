from datetime import timedelta

import pytest
from django.test import Client

from puzzles.core import site
from puzzles.models import Attempt
from puzzles.pictures import subjects
from puzzles.pictures.drawing.layout import ART_MIDDLE
from puzzles.play import attempts
from puzzles.races import hosting, joining
from tests.factories import (
    NOON,
    days_ago,
    make_daily,
    make_player,
    make_puzzle,
    play,
    winning_presses,
)
from tests.puzzles.pictures.looking import colour_at
from tests.race_factories import GO, current_attempt, make_race

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock"), pytest.mark.one_database]


def fetch(attempt):
    client = Client()
    client.force_login(attempt.player)
    return client.get(f"/attempts/{attempt.pk}/result.png")


def words(attempt, now=NOON):
    return subjects.of_result(attempt, site.details(), now).alt


def solve(attempt, presses):
    return attempts.add_presses(attempt.player, attempt.pk, 0, presses, NOON)


def test_par_is_gold_a_solve_is_white_and_giving_up_is_black():
    daily = make_daily()
    quitter = make_player("cy")
    unfinished = attempts.start_daily(quitter, daily, NOON)
    assert fetch(unfinished).status_code == 403
    attempts.give_up(quitter, unfinished.pk, NOON)
    results = [play(make_player("ada"), daily), play(make_player("bob"), daily, 2), unfinished]
    answers = [fetch(attempt) for attempt in results]
    rim = (ART_MIDDLE[0], ART_MIDDLE[1] + 140)
    assert [colour_at(answer.content, *rim) for answer in answers] == ["gold", "white", "black"]
    assert answers[0]["Cache-Control"] == "private, no-cache"
    assert answers[0]["Content-Disposition"] == 'inline; filename="puzzle-1.png"'


def test_the_same_score_looks_the_same_whatever_the_board_the_presses_and_the_player():
    first, second = make_puzzle(), make_puzzle()
    second.difficulty = first.difficulty
    second.save()
    ada = attempts.start(make_player("ada"), first, Attempt.Kind.PRACTICE, NOON)
    bob = attempts.start(make_player("bob"), second, Attempt.Kind.PRACTICE, NOON)
    ada, bob = solve(ada, winning_presses(first, 2)), solve(bob, winning_presses(second, 2))
    assert ada.presses != bob.presses
    assert fetch(ada).content == fetch(bob).content
    assert "Practice. Solved in 7. 6×6" in words(ada)


def test_a_first_attempt_has_the_streak_of_its_own_day():
    ada, yesterday, today = make_player(), make_daily(days_ago(1)), make_daily()
    earlier, latest = play(ada, yesterday), play(ada, today)
    label = today.puzzle.get_difficulty_display()
    assert (
        words(latest)
        == f"Token Flip. Puzzle 2. Solved at par. 6×6 · {label} · Par 5. 2-day streak."
    )
    assert fetch(latest).content != fetch(play(make_player("bob"), today)).content
    replay = solve(attempts.start_replay(ada, today, NOON), today.puzzle.solution)
    late = play(make_player("cy"), yesterday, started=NOON)
    assert "Puzzle 2 · Replay" in words(replay)
    assert "Puzzle 1 · Archive" in words(late)
    assert "1-day streak" in words(earlier)
    assert "streak" not in words(replay) + words(late)


def test_help_is_owned_up_to():
    attempt = play(make_player(), make_daily())
    unaided = fetch(attempt).content
    Attempt.objects.update(assisted=True)
    attempt.refresh_from_db()
    assert "With help" in words(attempt)
    assert "Solved in 5" in words(attempt)
    assert fetch(attempt).content != unaided


def test_a_races_board_is_named_by_its_kind(clock):
    race = make_race(host := make_player(), name="Staff room")
    joining.join(host, race, "Otter", NOON)
    hosting.start(host, race, NOON)
    clock.move_to(later := GO + timedelta(seconds=1))
    attempt = current_attempt(host, race, later)
    attempt = attempts.add_presses(host, attempt.pk, 0, attempt.puzzle.solution, later)
    assert words(attempt).startswith("Token Flip. Race. Solved at par.")
    assert fetch(attempt).status_code == 200
