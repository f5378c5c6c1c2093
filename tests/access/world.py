"""A small site with one of everything, and an address into it for any route."""

from datetime import timedelta

from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Group
from django.test import Client

from puzzles.accounts import tokens
from puzzles.models import Recipe
from puzzles.models.candidates import Batch
from puzzles.models.site import SiteDetails
from puzzles.races import hosting, joining
from puzzles.rush import starting
from puzzles.submissions import sending
from solver import Board
from tests.factories import NOON, PASSWORD, TODAY, make_daily, make_player, make_puzzle, play
from tests.homework_factories import set_work, solve
from tests.league_factories import make_league
from tests.pack_factories import make_pack
from tests.pupil_factories import add_teacher, make_class
from tests.race_factories import make_race


class World:
    def __init__(self, username="player", **players_fields):
        self.daily = make_daily()
        self.future = make_daily(TODAY + timedelta(days=2), published=False)
        self.people = {"player": make_player(username, **players_fields)}
        self.people |= {name: make_player(name) for name in ("member", "outsider")}
        self.people["admin"] = make_player("admin", is_staff=True, is_superuser=True)
        for role in ("curator", "moderator"):
            self.people[role] = make_player(role, is_staff=True)
            self.people[role].groups.add(Group.objects.get(name=role.capitalize()))
        player = self.people["player"]
        self.attempt = play(player, self.daily)
        self.run = starting.start(player, NOON)
        self.league = make_league(player, self.people["member"], teams=["Reds"])
        self.school_class, (self.card, self.classmate) = make_class(player, "Wilhelmina", "Ben")
        # The last teacher could not delete their account.
        add_teacher(self.school_class, make_player("colleague"))
        self.assignment = set_work(self.school_class, 1)
        self.homework_try = solve(self.card.player, self.assignment, 1)
        # It has ended, so that its boards and results are on show.
        self.race = make_race(player)
        self.racer = joining.join(self.people["member"], self.race, "", NOON)
        hosting.end(player, self.race, NOON)
        self.submission = sending.send(player, Board.parse("bbwww/bwwww"), "Corner", NOON)
        self.token, self.secret = tokens.create(player, "script", PASSWORD, NOON)
        self.pack = make_pack(1)
        puzzle = make_puzzle()
        self.admin_objects = {
            "attempt": self.attempt,
            "batch": Batch.objects.create(wanted=1),
            "daily": self.future,
            "group": Group.objects.first(),
            "logentry": LogEntry.objects.log_actions(
                self.people["curator"].pk, [puzzle], ADDITION, single_object=True
            ),
            "pack": self.pack,
            "player": self.people["member"],
            "puzzle": puzzle,
            "recipe": Recipe.objects.first(),
            "sitedetails": SiteDetails.objects.create(),
        }

    def client_of(self, actor):
        client = Client()
        if actor == "guest":
            client.post(f"/api/v1/daily/{TODAY}/attempt/")
        elif actor != "visitor":
            client.force_login(self.people[actor])
        return client

    def arguments(self, name, pattern):
        """A value for every placeholder that a route's pattern may hold."""
        known = {
            "day": self.future.date if name.startswith("admin:") else TODAY,
            "attempt_id": self.attempt.pk,
            "assignment_id": self.assignment.pk,
            "run_id": self.run.pk,
            "player_id": self.people["member"].pk,
            "league_id": self.league.pk,
            "team_id": self.league.teams.get().pk,
            "code": self.race.code if "race" in name else self.league.invite_code,
            "submission_id": self.submission.pk,
            "token_id": self.token.pk,
            "upload_id": self.attempt.pk,
            "number": 1,
            "slug": self.pack.slug if "pack" in name else "crosses",
            "page": "about",
            "key": "expired",
            "uidb64": "MQ",
            "token": "expired",
            "app_label": "puzzles",
            "verb": "hide" if "player" in name else "strike",
        }
        if "pupil_try" in name:
            known["attempt_id"] = self.homework_try.pk
        if "pupil" in name or "assignment" in name:
            known |= {"league_id": self.school_class.pk, "player_id": self.card.player.pk}
        if name.endswith(("_void", "_restore")):
            known["day"] = TODAY
        for model, instance in self.admin_objects.items():
            if f"/{model}/" in pattern:
                known |= dict.fromkeys(("object_id", "pk", "id"), instance.pk)
        return known

    def body(self, name):
        """Valid for every API route, so that no refusal hides behind a 400."""
        return {
            "id": "6f1c1f0e-52a5-4d0b-9d54-0c6a3b7e2a11",
            "offset": 0,
            "cells": [],
            "board": "bb/bw",
            "method": "gf2",
            "title": "A title",
            "name": "member" if name == "api:login" else "New name",
            "player_id": self.people["member"].pk,
            "racer": self.racer.pk,
            "reason": "A reason",
            "takes_part": True,
            "names": ["Cy"],
            **({"lessons": ["crosses"]} if name == "api:assignments" else {}),
            **({"code": self.card.code} if name == "api:code_login" else {}),
            "email": "someone@example.org",
            "password": PASSWORD,
            "new_password": PASSWORD + "!",
        }
