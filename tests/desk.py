"""Staff, and the requests that their browsers send to the desk."""

from datetime import timedelta
from html.parser import HTMLParser

from django.contrib.auth.models import Group
from django.test import Client
from django.urls import reverse

from puzzles.desk import curation
from puzzles.models import Puzzle
from tests.factories import NOON, TODAY, make_player, make_puzzle


def ahead(count):
    return TODAY + timedelta(days=count)


def make_staff(name="carol", role="Curator"):
    player = make_player(name, is_staff=True)
    player.groups.set(Group.objects.filter(name=role))
    return player


def make_chosen(day, board=None, **options):
    """A day that a curator has given a puzzle."""
    return curation.assign(make_puzzle(board, **options), day, NOON)


def set_status(puzzle, status, failure=""):
    Puzzle.objects.filter(pk=puzzle.pk).update(status=status, failure=failure, par=None)
    puzzle.refresh_from_db()


def url(name, *args):
    return reverse(f"admin:puzzles_{name}", args=args)


class _Form(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, value = attributes.get("name"), attributes.get("value")
        if tag in ("select", "textarea"):
            self.open = name
        elif tag == "option" and "selected" in attributes:
            self.values.setdefault(self.open, []).append(value)
        elif tag == "input" and attributes.get("type") == "checkbox":
            if "checked" in attributes:
                self.values.setdefault(name, []).append(value or "on")
        elif tag == "input" and attributes.get("type") != "submit":
            self.values.setdefault(name, []).append(value or "")

    def handle_data(self, text):
        if self.lasttag == "textarea" and self.open:
            self.values[self.open], self.open = [text.strip()], None


def as_shown(response):
    """What a browser would send from this page, if nothing were touched."""
    return {name: values for name, values in _Form(response.text).values.items() if name}


class Desk:
    def __init__(self, player=None, *, shows_boards=False):
        self.player = player or make_staff()
        self.client = Client()
        self.client.force_login(self.player)
        if shows_boards:
            self.client.post(url("boards"), {"show": "yes"})

    def get(self, name, *args, **query):
        return self.client.get(url(name, *args), query, follow=True)

    def post(self, name, /, *args, **fields):
        return self.client.post(url(name, *args), fields, follow=True)

    def say(self, name, *args, **fields):
        """Press a button, and read the messages that follow."""
        return " ".join(str(one) for one in self.post(name, *args, **fields).context["messages"])

    def check(self, board, *pk, **fields):
        return self.post("puzzle_check", *pk, board=board, **fields).json()

    @property
    def previewed(self):
        return set(self.player.previews.values_list("key", flat=True))
