import json
import re

import pytest

from puzzles.boards import examples
from solver import solve
from tests.factories import TODAY, days_ago, make_daily

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock"), pytest.mark.one_database]

SAMPLE = "wbbb/wbbw/bbww/wwbb"


def opened_board(response):
    return json.loads(re.search('id="setup"[^>]*>(.*?)</script>', response.text)[1])["board"]


def unfurled_title(response):
    return re.search('property="og:title" content="([^"]*)"', response.text)[1]


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ({}, "The Token Flip lab"),
        ({"board": SAMPLE}, "4×4 board, par 3"),
        ({"board": "0111 0110 1100 0011"}, "4×4 board, par 3"),
        ({"board": "1000/1001/0011/1100", "black": "0"}, "4×4 board, par 3"),
        ({"board": "bbb/bww/bww", "wrap": "1"}, "3×3 board with wrapped edges, par 1"),
        ({"board": "bw/ww", "shapes": "0-1.2-2-3"}, "2×2 board, par 1"),
        ({"board": "bwww/wwww/wwww/wwww"}, "4×4 board"),
        ({"board": "/".join(["b" * 32] * 32)}, "32×32 board"),
    ],
)
def test_a_link_unfurls_with_its_size_and_par(client, query, title):
    assert unfurled_title(client.get("/lab/", query)) == title


def test_only_the_example_called_unsolvable_is():
    unsolvable = [name for name, board in examples.IN_THE_LAB.items() if not solve(board).solvable]
    assert unsolvable == ["Unsolvable"]


def test_a_link_carries_holes_wrap_and_shapes(client):
    response = client.get("/lab/", {"board": "b_/ww", "wrap": "1", "shapes": "0.3--2-3"})
    assert opened_board(response) == {
        "board": ["b_", "ww"],
        "wrap": True,
        "shapes": [[0, 3], [], [2], [3]],
    }


def test_a_link_gives_nothing_away_about_any_daily(client):
    today, tomorrow = make_daily(TODAY), make_daily(days_ago(-1), published=False)
    assert unfurled_title(client.get("/lab/", {"board": today.puzzle.rows})) == "6×6 board"
    assert unfurled_title(client.get("/lab/", {"board": tomorrow.puzzle.rows})).endswith("par 5")


@pytest.mark.parametrize(
    "query",
    [
        {"board": "wbb/wb/bbb"},
        {"board": "</textarea><script>alert(1)</script>"},
        {"board": "\0"},
        {"board": "bw/wb", "shapes": "0-1-2"},
        {"board": "bw/wb", "shapes": "0-1-2-4"},
        {"board": "bw/wb", "shapes": "0-1-2-²"},
        {"board": "bw/wb", "shapes": "0-1-2-" + "9" * 5000},
    ],
)
def test_a_broken_link_opens_the_example_and_says_why(client, query):
    response = client.get("/lab/", query)
    assert "The board in this link could not be read" in response.text
    assert opened_board(response)["board"] == SAMPLE.split("/")
    assert "<script>alert" not in response.text
