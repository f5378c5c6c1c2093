"""A refusal gives its true cause, in the same words on a page and in the API."""

from html import unescape

import pytest
from django.test import Client

pytestmark = pytest.mark.django_db

TOKEN = "a" * 32
ELSEWHERE = "did not come from one of this site’s pages"


@pytest.mark.parametrize(
    ("headers", "words", "is_logged"),
    [
        ({"X-CSRFToken": "b" * 32}, "The form has expired", False),
        ({"X-CSRFToken": ""}, "no valid CSRF token", False),
        ({"Origin": "https://other.test", "Sec-Fetch-Site": "cross-site"}, ELSEWHERE, False),
        ({"Origin": "https://some words"}, ELSEWHERE, False),
        ({"Origin": "null"}, "Referrer-Policy", True),
        ({"Origin": "https://testserver"}, "TOKENFLIP_HTTPS=on", True),
        ({"Origin": "https://flip.test"}, "TOKENFLIP_HTTPS=on. The page is at flip.test", True),
    ],
)
def test_each_cause_has_its_own_words(headers, words, is_logged, caplog):
    client = Client(enforce_csrf_checks=True, headers={"X-CSRFToken": TOKEN} | headers)
    client.cookies["csrftoken"] = TOKEN
    page, answer = client.post("/accounts/login/"), client.post("/api/v1/practice/")
    assert (page.status_code, answer.json()["code"]) == (403, "csrf_failed")
    for text in (unescape(page.text), answer.json()["detail"]):
        assert words in text
        assert ("expired" in text) == ("expired" in words)
    assert ("A request was refused" in caplog.text) == is_logged
