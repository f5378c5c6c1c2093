"""Rules for all the desk's forms, which are found by following its links."""

import re
from html import unescape

import pytest
from django import forms
from django.contrib import admin
from django.contrib.auth.models import Permission

from puzzles.submissions import sending
from puzzles.web.staff.conflicts import ConflictCheckedForm
from solver import Board
from tests.desk import Desk, ahead, make_chosen, make_staff
from tests.factories import NOON, days_ago, make_daily, make_player, make_puzzle, play
from tests.pack_factories import make_pack

pytestmark = pytest.mark.usefixtures("db", "clock")

FIELD = re.compile(r'<(?:input(?![^>]*type="(?:hidden|submit)")|select|textarea)\b[^>]*>')


def walk(client):
    """Each kind of page, by its address."""
    pages, kinds, waiting = {}, set(), ["/admin/"]
    while waiting:
        address = waiting.pop()
        page = client.get(address, follow=True)
        kind = (re.sub(r"\d+", "1", address), "past" * (str(days_ago(1)) in address))
        pages[address] = page
        kinds.add(kind)
        for link in map(unescape, re.findall(r'href="(/admin/[^"?#]*)"', page.text)):
            kind = (re.sub(r"\d+", "1", link), "past" * (str(days_ago(1)) in link))
            if kind not in kinds:
                kinds.add(kind)
                waiting.append(link)
    return pages


def test_every_form_is_guarded_against_a_stale_save_and_a_stray_enter(monkeypatch):
    root = make_player("root", is_staff=True, is_superuser=True)
    play(root, make_daily(days_ago(1)))
    make_chosen(ahead(1))
    make_puzzle()
    make_pack()
    sending.send(make_player(), Board.parse("bbwww/bwwww/wwwww/wwwwb/wwwbb"), "Mine", NOON)
    made, make = [], forms.BaseModelForm.__init__

    def noting(form, *args, **kwargs):
        made.append(form)
        make(form, *args, **kwargs)

    monkeypatch.setattr(forms.BaseModelForm, "__init__", noting)
    pages = walk(Desk(root, shows_boards=True).client)
    everything = "".join(page.text for page in pages.values())

    editing = [form for form in made if form.fields and not form.instance._state.adding]
    models = {type(form.instance).__name__ for form in made}
    assert models >= {"Group", "Pack", "Player", "Puzzle", "Recipe", "SiteDetails", "SitePage"}
    assert [form for form in editing if not isinstance(form, ConflictCheckedForm)] == []
    for form in editing:
        for field in form.visible_fields():
            assert f'name="{field.html_name}"' in everything
            for tag in FIELD.findall(str(field)):
                assert 'autocomplete="off"' in tag
                assert "data-draft=" in tag

    verdicts = 0
    for address, page in pages.items():
        for tag, inner in re.findall(r'(<form[^>]*"post"[^>]*>)(.*?)</form>', page.text, re.S):
            decides = re.search(r'<button[^>]*(danger|name="(verdict|action|index)")', inner)
            if decides and FIELD.search(inner):
                verdicts += 1
                assert re.search('data-verdict|id="changelist-form"', tag), address
    assert verdicts >= 5


def test_every_tab_opens_for_whoever_is_shown_it():
    desk = Desk(make_staff(role=None))
    for model in admin.site._registry:
        for verb in ("view", "change"):
            name = f"{verb}_{model._meta.model_name}"
            desk.player.user_permissions.set(Permission.objects.filter(codename=name))
            tabs = re.search(r'<nav class="tabs".*?</nav>', desk.client.get("/admin/").text, re.S)
            for tab in re.findall(r'href="([^"]+)"', tabs[0]):
                assert desk.client.get(tab).status_code == 200, (name, tab)
