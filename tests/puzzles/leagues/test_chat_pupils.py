import re
from datetime import timedelta

import pytest

from tests.factories import at, days_ago, make_daily, make_player, play
from tests.pupil_factories import client_of, make_class
from tests.puzzles.leagues.test_chat_posts import connect, work


@pytest.mark.django_db
def test_no_chat_post_names_a_pupil(chat, clock):
    teacher = make_player()
    league, (card,) = make_class(teacher, "Zebedee")
    play(card.player, make_daily(days_ago(-4)))
    connect(teacher, league, chat.like_slack)
    agreeing = client_of(card.player).post(f"{league.get_absolute_url()}chat-name/")
    assert agreeing.status_code == 403
    work(clock, at(days_ago(-5)) + timedelta(hours=1))
    posted = "\n".join(chat.texts)
    assert "1. Anonymous" in posted
    assert not re.search(f"Zebedee|{card.player.username}", posted)
