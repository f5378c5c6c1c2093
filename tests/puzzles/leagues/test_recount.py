"""Random histories, played through the real rules, against a recount that shares no code."""

from datetime import date, timedelta
from fractions import Fraction
from random import Random

import pytest

from puzzles.accounts import lifecycle
from puzzles.leagues import memberships, seasons, tables
from puzzles.moderation import verdicts
from puzzles.play import attempts, hints
from puzzles.standings import voiding
from tests.factories import at, make_daily, make_player, play
from tests.league_factories import make_league

PAR = 5
# Three weeks that cross the end of a month.
DATES = [date(2027, 1, 20) + timedelta(step) for step in range(21)]


class History:
    """Does things to the site, and notes each in plain sets and dictionaries."""

    def __init__(self, seed, span):
        self.random, self.span = Random(seed), span
        self.moderator = make_player("moderator", is_superuser=True)
        self.players = {name: make_player(name) for name in "abcdefg"}
        self.members = list("abc")
        self.league = make_league(
            *(self.players[name] for name in self.members), season=span, now=at(DATES[0], 0)
        )
        self.dailies, self.scores, self.members_at_midnight = {}, {}, {}
        self.hidden, self.voided = set(), set()

    def live_through(self, day):
        self.dailies[day] = make_daily(day, par=PAR)
        for name in self.players:
            self.maybe_play(name, day)
        for minute in range(self.random.randint(0, 3)):
            self.upset(at(day, 20, minute))
        self.members_at_midnight[day] = set(self.members)

    def maybe_play(self, name, day):
        player, daily = self.players[name], self.dailies[day]
        way = self.random.choices(["solve", "hint", "give up", "skip"], [12, 1, 1, 2])[0]
        if way == "solve":
            over_par = self.random.choice([0, 0, 1, 3])
            play(player, daily, over_par)
            self.scores[name, day] = PAR + over_par
        elif way == "hint":
            hints.record_hint(player, attempts.start_daily(player, daily, at(day)).pk, at(day))
            play(player, daily)
        elif way == "give up":
            attempts.give_up(player, attempts.start_daily(player, daily, at(day)).pk, at(day))

    def upset(self, now):
        name = self.random.choice(sorted(self.players))
        player = self.players[name]
        kind = self.random.choices(["move", "void", "hide", "delete"], [12, 3, 3, 1])[0]
        if kind == "void":
            self.toggle_void(self.random.choice(sorted(self.dailies)), now)
        elif kind == "hide":
            change = verdicts.unhide if name in self.hidden else verdicts.hide
            change(self.moderator, [player.pk], "A reason")
            self.hidden ^= {name}
        elif self.members == [name]:
            return
        elif kind == "delete":
            lifecycle.delete_account(self.players.pop(name), now)
            self.members = [member for member in self.members if member != name]
        else:
            self.toggle_membership(name, now)

    def toggle_void(self, day, now):
        if day in self.voided:
            voiding.restore(self.dailies[day])
        else:
            voiding.void(self.dailies[day], "A notice", now)
        self.voided ^= {day}

    def toggle_membership(self, name, now):
        player, owner = self.players[name], self.players[self.members[0]]
        if name not in self.members:
            memberships.replace_link(owner, self.league.pk)
            self.league.refresh_from_db()
            memberships.join(player, self.league.invite_code, now)
            self.members.append(name)
            return
        if player == owner or self.random.random() < 0.5:
            memberships.leave(player, self.league.pk, now)
        else:
            memberships.remove(owner, self.league.pk, player.pk, now)
        self.members.remove(name)

    def season_of(self, day):
        return day.isocalendar().week if self.span == "week" else day.month

    def dates_with(self, day):
        return [other for other in self.dailies if self.season_of(other) == self.season_of(day)]

    def roster(self, day):
        return self.members_at_midnight[self.dates_with(day)[-1]] & set(self.players)

    def score(self, name, day):
        return None if name in self.hidden or day in self.voided else self.scores.get((name, day))

    def points(self, name, day):
        score = self.score(name, day)
        return int(Fraction(100 * PAR, score) + Fraction(1, 2)) if score else 0

    def day_table(self, day):
        return ranks({name: self.points(name, day) for name in self.roster(day)})

    def season_table(self, day):
        totals = {}
        for name in self.roster(day):
            by_day = sorted(self.points(name, each) for each in self.dates_with(day))
            totals[name] = sum(by_day[-5:] if self.span == "week" else by_day)
        return ranks(totals)


def ranks(points):
    return {
        name: (1 + sum(other > own for other in points.values()) if own else None, own)
        for name, own in points.items()
    }


def as_shown(table):
    assert [row.points for row in table.rows] == sorted(
        (r.points for r in table.rows), reverse=True
    )
    shown = {row.player.username: (row.rank, row.points) for row in table.rows}
    assert len(shown) == len(table.rows)
    return shown


def check(history, today):
    league, now = history.league, at(today, 23)
    for day in history.dailies:
        assert as_shown(tables.day_table(league, day, now)) == history.day_table(day)
    first_days = {history.dates_with(day)[0] for day in history.dailies}
    for day in first_days:
        table = tables.season_table(league, day, now)
        assert as_shown(table) == history.season_table(day)
        for row in table.rows:
            shown = {on.date: it for on, it in zip(table.days, row.results, strict=True) if it}
            scores = {on: history.score(row.player.username, on) for on in history.dates_with(day)}
            assert {on: it.score for on, it in shown.items()} == {
                on: score for on, score in scores.items() if score
            }
            assert sum(it.points for it in shown.values() if it.counted) == row.points
    assert [
        [player.username for player in outcome.winners]
        for outcome in seasons.outcomes(league, seasons.finished(league, now), now)
    ] == [
        sorted(name for name, (rank, _) in history.season_table(day).items() if rank == 1)
        for day in sorted(first_days, reverse=True)[1:]
    ]
    for name in history.members:
        (summary,) = seasons.summaries(history.players[name], now)
        assert (summary.rank, summary.points) == history.season_table(today)[name]
        assert summary.membership.is_owner == (name == history.members[0])


@pytest.mark.parametrize("span", ["week", "month"])
@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.one_database)])
def test_every_league_table_equals_a_naive_recount(db, seed, span):
    history = History(f"{seed} {span}", span)
    for count, day in enumerate(DATES, start=1):
        history.live_through(day)
        if count % 7 == 0:
            check(history, day)
