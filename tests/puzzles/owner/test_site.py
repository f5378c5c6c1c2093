from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from puzzles.accounts import recovery
from puzzles.core import site
from puzzles.models.site import MAX_PAGE_LENGTH, SiteDetails, SitePage
from puzzles.play import attempts
from puzzles.web import errors
from tests.desk import Desk, as_shown, make_staff
from tests.factories import NOON, TODAY, at, make_daily, make_player, play

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

DETAILS = "sitedetails_changelist"


@pytest.fixture
def desk():
    return Desk(make_player("olive", is_staff=True, is_superuser=True))


def save(desk, *route, **fields):
    return desk.post(*route, **as_shown(desk.get(*route)) | fields)


def test_the_name_reaches_titles_the_admin_unfurls_and_shares_as_text(desk):
    save(desk, DETAILS, name=" Tom  & <Jo> {0} ", tagline="A puzzle\nat break")
    attempt = play(desk.player, make_daily())
    name = "Tom &amp; &lt;Jo&gt; {0}"
    for path in (
        "/",
        "/lab/",
        "/rush/",
        "/learn/",
        "/rules/",
        "/admin/puzzles/recipe/",
        "/nothing/",
    ):
        page = desk.client.get(path).text
        assert name in page.partition("</title>")[0]
        assert "Token Flip" not in page
        assert "<Jo>" not in page
    assert 'og:description" content="A puzzle at break"' in desk.client.get("/archive/").text
    assert (
        f"{name} #1: 5 moves" in desk.client.get(reverse("attempt_result", args=[attempt.pk])).text
    )


@pytest.mark.parametrize(
    "name", ['Ann, "Bo" <x@y.example> \\', "École Ünï, " + "é" * 29, "翻" * 40, "Token Flip"]
)
def test_the_name_stays_text_in_mail_headers(name):
    SiteDetails.objects.create(name=name)
    make_player(email="ada@example.org")
    sent = recovery.reset_mail("ada@example.org", "https://flip.test/").message().as_bytes()
    read = message_from_bytes(sent, policy=policy.default)
    (sender,) = read["From"].addresses
    assert sender.addr_spec == "noreply@localhost"
    # Python's reader puts a space between the pieces of a long encoded name.
    assert sender.display_name.replace(" ", "") == name.replace(" ", "")
    assert read["Subject"].strip() == f"Choose a new {name} password"
    assert name in read.get_content()


def test_a_sender_that_the_operator_named_is_kept(settings):
    settings.DEFAULT_FROM_EMAIL = "IT desk <it@school.example>"
    SiteDetails.objects.create(name="Flip club")
    make_player(email="ada@example.org")
    assert recovery.reset_mail("ada@example.org", "/").from_email == settings.DEFAULT_FROM_EMAIL


def test_a_page_reads_the_name_once_and_a_press_never(desk):
    attempt = attempts.start_daily(desk.player, make_daily(), NOON)

    def reads(send, *arguments, **options):
        with CaptureQueriesContext(connection) as queries:
            assert send(*arguments, **options).status_code == 200
        return sum("sitedetails" in query["sql"] for query in queries)

    body = {"offset": 0, "cells": [0]}
    presses = reverse("api:presses", args=[attempt.pk])
    assert reads(desk.client.post, presses, body, content_type="application/json") == 0
    assert reads(desk.client.get, "/") == 1


def test_the_outage_page_has_the_last_name_read(client, rf, django_assert_num_queries):
    SiteDetails.objects.create(name="Flip club")
    client.get("/rules/")
    with django_assert_num_queries(0):
        assert "· Flip club</title>" in errors.unavailable(rf.get("/")).text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"name": " "}, "This field is required"),
        ({"name": "x" * 41}, "at most 40 characters"),
        ({"name": "a\u202eb"}, "cannot contain U+202E"),
        ({"name": "=?utf-8?q?Bank?="}, "a code in mail"),
        ({"contact": "javascript://a.example/%0aalert(1)"}, "Enter an email address, or a web"),
        ({"contact": "the office"}, "Enter an email address, or a web"),
        ({"announced_from": "2027-02-04", "announced_until": "2027-02-03"}, "cannot come before"),
    ],
)
def test_bad_details_are_refused_and_what_was_typed_is_kept(desk, fields, words):
    answer = save(desk, DETAILS, announcement="Typed", **fields)
    assert words in answer.text
    assert as_shown(answer)["announcement"] == ["Typed"]
    assert (site.name(), site.details().announcement) == ("Token Flip", "")


def test_an_announcement_shows_from_its_first_day_to_its_last(desk, client, clock):
    first, last = TODAY + timedelta(days=1), TODAY + timedelta(days=2)
    text = "<b>Race</b> at https://flip.example/r/AB"
    saved = save(desk, DETAILS, announcement=text, announced_from=first, announced_until=last)
    assert "Scheduled" in saved.text
    shown = []
    for moment in (at(TODAY, 23, 59), at(first, 0), at(last, 23, 59), at(last, 0) + timedelta(1)):
        clock.move_to(moment)
        page = client.get("/rules/").text
        shown.append('&lt;b&gt;Race&lt;/b&gt; at <a href="https://flip.example/r/AB"' in page)
    assert shown == [False, True, True, False]


def test_two_owners_changes_to_the_details_are_both_kept(desk):
    stale = as_shown(desk.get(DETAILS))
    save(desk, DETAILS, name="Flip club")
    refused = desk.post(DETAILS, **stale | {"contact": "https://school.example/"})
    assert "Name is now “Flip club”" in refused.text
    assert site.details().contact == ""
    desk.post(DETAILS, **as_shown(refused))
    assert (site.name(), site.details().contact_url) == ("Flip club", "https://school.example/")


def test_a_page_is_previewed_saved_and_given_back_its_standard_text(desk):
    assert "<em>us</em>" in save(desk, "sitepage", "about", text="All *us*", preview="").text
    assert not SitePage.objects.exists()
    assert "Nothing was changed" in save(desk, "sitepage", "about").text
    assert SitePage.objects.get().text == ""
    save(desk, "sitepage", "about", text="All\r\n*us*")
    assert SitePage.objects.get().text == "All\n*us*"
    save(desk, "sitepage", "about", text="")
    assert "Lights Out" in desk.client.get("/about/").text
    save(desk, DETAILS, name="Flip club")
    history = desk.client.get(reverse("admin:admin_logentry_changelist")).text
    assert history.count("the About page") == 2
    assert "Changed name from “Token Flip” to “Flip club”." in history


def test_a_page_is_not_saved_over_someone_elses_text_unseen(desk):
    stale = as_shown(desk.get("sitepage", "terms"))
    save(desk, "sitepage", "terms", text="Theirs")
    refused = desk.post("sitepage", "terms", **stale | {"text": "Mine"})
    assert "is now “Theirs”" in refused.text
    assert SitePage.objects.get().text == "Theirs"
    desk.post("sitepage", "terms", **as_shown(refused))
    assert SitePage.objects.get().text == "Mine"


def test_the_longest_page_can_be_edited_in_any_script_and_a_longer_is_refused(desk):
    for letter in "翻转":
        save(desk, "sitepage", "terms", text=letter * MAX_PAGE_LENGTH)
    refused = save(desk, "sitepage", "terms", text="a" * (MAX_PAGE_LENGTH + 1))
    assert "at most 50000 characters" in refused.text
    assert SitePage.objects.get().text == "转" * MAX_PAGE_LENGTH


def test_staff_who_may_only_look_cannot_save():
    desk = Desk(make_staff())
    desk.player.user_permissions.add(Permission.objects.get(codename="view_sitedetails"))
    assert desk.get(DETAILS).status_code == desk.get("sitepage", "about").status_code == 200
    assert desk.post(DETAILS, name="Mine").status_code == 403
    assert desk.post("sitepage", "about", text="Mine").status_code == 403
    assert desk.get("sitepage", "other").status_code == 404
