import pytest
from django.urls import reverse

from puzzles.models import Attempt
from tests.factories import make_player
from tests.puzzles.training.training import finish, train

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def test_a_retry_says_whether_it_cleared_the_miss_and_leads_on(client):
    client.force_login(ada := make_player())
    first, second = train(ada, None, None)

    def retry(miss, over_par):
        page = client.post(reverse("play_again", args=[miss.pk]), follow=True)
        assert "<h1>Retry a miss" in page.text
        attempt = finish(Attempt.objects.get(state="playing"), over_par)
        return client.get(f"/attempts/{attempt.pk}/result/").text

    assert "To clear this miss" in retry(first, 1)
    cleared = retry(first, 0)
    assert ">Cleared<" in cleared
    assert reverse("play_again", args=[second.pk]) in cleared
    last = retry(second, 0)
    assert ("Next miss" in last, "Next rated board" in last) == (False, True)
