import pytest
from django.utils.html import strip_tags

from puzzles.core import days
from puzzles.models import Attempt
from puzzles.play import attempts, review
from puzzles.play.views import commentary
from puzzles.play.views.review_charts import length_bars
from tests.api_client import Api
from tests.factories import NOON, days_ago, make_daily, make_player, make_puzzle, play

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

SAMPLE = "wbbb/wbbw/bbww/wwbb"
QUIET_4X4 = [1, 2, 4, 7, 8, 11, 13, 14]


def panel(api, attempt_id):
    return " ".join(strip_tags(api.client.get(f"/attempts/{attempt_id}/result/").text).split())


@pytest.mark.parametrize(
    ("presses", "sentence"),
    [
        ([2, 9, 14], "No move was wasted."),
        ([2, 0, 0, 9, 14], "Presses that were undone cost 1 extra move."),
        ([2, 5, 9, 5, 14], "Pressing a token twice cost 2 extra moves."),
        (
            [0, 0, 3, 3, 5, 1, 5, *sorted({2, 9, 14} ^ set(QUIET_4X4) - {1})],
            "Presses that were undone cost 2 extra moves. "
            "Pressing a token twice cost 2 extra moves. Taking a longer way cost 4 extra moves.",
        ),
        (
            [2, 9, 0],
            "The board was 2 moves from solved at the end. After press 2 it needed only 1.",
        ),
    ],
)
def test_the_review_says_where_the_extra_moves_went(presses, sentence):
    player = make_player()
    attempt = attempts.start(player, make_puzzle(SAMPLE), Attempt.Kind.PRACTICE, NOON)
    attempt = attempts.add_presses(player, attempt.pk, 0, presses, NOON)
    if not attempt.has_ended:
        attempt = attempts.give_up(player, attempt.pk, NOON)
    looked_back = review.review_of(player, attempt, NOON)
    assert commentary.where_the_moves_went(attempt, looked_back) == sentence


def test_the_share_text_shows_how_each_move_went_and_not_where():
    player = make_player()
    attempt = play(player, make_daily(), over_par=1)
    text = commentary.share_text(attempt, review.review_of(player, attempt, NOON), "LINK")
    assert text == "Token Flip #1: 6 moves, par 5\n🔺🟩🟩🟩🟩🟩\nLINK"


@pytest.mark.parametrize(
    ("board", "proof"),
    [
        ("bbw/bwb/wbb", "only one way to solve this board. It takes 2 moves."),
        ("wwwww/wwwww/wwwww/bwbwb/bwbwb", "They take 3, 9, 11 and 17 moves."),
        (SAMPLE, "16 ways to solve this board. The shortest takes 3 moves."),
    ],
)
def test_the_review_shows_why_par_is_the_minimum(board, proof):
    api = Api()
    attempt = api.post("practice/", {"board": board}).json()
    api.post(f"attempts/{attempt['id']}/give-up/")
    assert proof in panel(api, attempt["id"])


def test_many_solution_lengths_are_grouped_without_losing_any():
    bars = length_bars(dict.fromkeys(range(10, 70, 2), 5))
    assert (bars[0].label, bars[0].marked, bars[1].label) == ("10", True, "12–18")
    assert (len(bars), sum(bar.value for bar in bars)) == (9, 150)


def test_an_archive_solve_says_where_it_would_have_placed():
    daily = make_daily(days_ago(3))
    for name, over in [("a", 0), ("b", 1), ("c", 3)]:
        play(make_player(name), daily, over)
    late = play(make_player("late"), daily, over_par=2, started=NOON)
    assert "You would have placed 3rd." in panel(Api(late.player), late.pk)
    tied = play(make_player("tied"), daily, over_par=1, started=NOON)
    assert "You would have placed joint 2nd." in panel(Api(tied.player), tied.pk)


def test_the_days_table_is_one_kind_line():
    daily, guest = make_daily(), Api()

    def line(attempt):
        return panel(Api(attempt.player), attempt.pk)

    first = play(make_player("first"), daily)
    assert "You earned 100 points." in line(first)
    assert "You matched" not in line(first)
    guests = guest.press(guest.start(daily), daily.puzzle.solution).json()["id"]
    assert "You matched or beat 1 other player." in panel(guest, guests)
    _, middle, last = (play(make_player(f"over{over}"), daily, over) for over in (0, 1, 5))
    assert "You earned 100 points. You matched or beat all 3 other players." in line(first)
    assert "You earned 83 points. You matched or beat 1 of 3 other players." in line(middle)
    assert "You earned 50 points." in line(last)
    assert "You matched" not in line(last)


def test_a_dailys_link_unfurls_with_what_is_public():
    daily = make_daily()
    page = Api().client.get(daily.get_absolute_url()).text
    assert '<meta property="og:title" content="Token Flip: Puzzle 1">' in page
    assert "6×6, par 5. Can you make" in page


def test_a_guest_is_offered_a_rank_only_while_signing_up_can_give_it(clock):
    api, daily = Api(), make_daily()
    attempt_id = api.press(api.start(daily), daily.puzzle.solution).json()["id"]
    assert "Sign up to keep your rank" in panel(api, attempt_id)

    clock.move_to(days.closes_at(daily.date))

    table = api.client.get(f"/leaderboards/{daily.date}/").text
    for page in (panel(api, attempt_id), table):
        assert "You would have been" in page
        assert "keep your rank" not in page


def test_an_archive_day_is_marked_unranked_before_and_after_it_is_started():
    player, played, missed = make_player(), make_daily(days_ago(3)), make_daily(days_ago(2))
    api = Api(player)
    play(player, played)
    badge = '<span class="badge">Unranked'
    assert badge in api.client.get(missed.get_absolute_url()).text
    api.start(missed)
    assert badge in api.client.get(missed.get_absolute_url()).text
    assert badge not in api.client.get(played.get_absolute_url()).text
