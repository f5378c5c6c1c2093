"""The rules of the standings once more, with no database and nothing stored, to check against."""

import math
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from fractions import Fraction

from tests.factories import at

DAY = timedelta(days=1)


def closing(day):
    return at(day + DAY, hour=1)


@dataclass
class Play:
    started: datetime
    ended: datetime | None = None
    score: int | None = None
    assisted: bool = False
    struck: bool = False
    previewed: bool = False
    claimed_late: bool = False

    def in_time(self, day, moment):
        return self.started.date() == day and moment < closing(day)

    def solved_on_time(self, day):
        return self.score is not None and self.in_time(day, self.ended)


@dataclass
class Person:
    guest: bool
    hidden: bool = False
    plays: dict = field(default_factory=dict)


@dataclass
class NaiveSite:
    pars: dict = field(default_factory=dict)
    voided: set = field(default_factory=set)
    people: dict = field(default_factory=dict)
    upgraded_on: date = date.min

    def earning(self, person):
        """A person's plays that rank, or would if they had an account."""
        return {
            day: play
            for day, play in person.plays.items()
            if play.solved_on_time(day)
            and not (play.assisted or play.struck or play.previewed or play.claimed_late)
            and not (person.hidden or day in self.voided)
        }

    def scores(self, day):
        return {
            pk: self.earning(person)[day].score
            for pk, person in self.people.items()
            if day in self.earning(person)
        }

    def totals(self, span, day, now):
        same = {
            "week": lambda other: other.isocalendar()[:2] == day.isocalendar()[:2],
            "month": lambda other: (other.year, other.month) == (day.year, day.month),
            "all": lambda other: True,
        }[span]
        totals = {}
        for pk, person in self.people.items():
            points = sorted(
                max(10, math.floor(Fraction(100 * self.pars[other], play.score) + Fraction(1, 2)))
                for other, play in self.earning(person).items()
                if same(other) and not (person.guest and now >= closing(other))
            )
            if points:
                totals[pk] = sum(points[-5:] if span == "week" else points)
        return totals

    def streaks(self, person, now):
        """The current streak, the best, and the rest days held."""
        marks, calendar = "", sorted(self.pars.keys() - self.voided)
        for day in calendar:
            play = person.plays.get(day)
            if play and play.solved_on_time(day):
                marks += "x"
            elif (not play.ended and play.in_time(day, now)) if play else day == now.date():
                marks += "?"
            else:
                marks += " "
        runs, held = [""], []
        for day, mark in zip(calendar, marks.rstrip("?"), strict=False):
            if mark == "x":
                runs[-1] += mark
                if len(runs[-1]) in range(7, 1000, 7) and day >= self.upgraded_on:
                    held = [*held, day][:2]
            elif held:
                held.pop()
            else:
                runs.append("")
        return len(runs[-1]), max(map(len, runs)), len(held)

    def current_streaks(self, now):
        lengths = {pk: self.streaks(person, now)[0] for pk, person in self.people.items()}
        return {
            pk: length for pk, length in lengths.items() if length and not self.people[pk].hidden
        }

    def places(self, values, *, lowest_first=False):
        """(rank, value) by player, guests included. Only accounts push anybody down."""
        sign = -1 if lowest_first else 1
        rivals = [value for pk, value in values.items() if not self.people[pk].guest]
        return {
            pk: (1 + sum(sign * rival > sign * value for rival in rivals), value)
            for pk, value in values.items()
        }
