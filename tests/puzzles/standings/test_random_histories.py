"""Whatever happens, and in whatever order, every table equals a naive recount."""

from datetime import date, timedelta
from random import Random

import pytest

from puzzles.accounts import guests, lifecycle
from puzzles.core.periods import Span
from puzzles.models import Daily, Preview
from puzzles.moderation import verdicts
from puzzles.play import attempts, hints
from puzzles.players.models import Player
from puzzles.standings import ranking, voiding
from puzzles.standings.day_table import DayTable
from puzzles.standings.period_table import PeriodTable
from puzzles.standings.streak_table import StreakTable
from puzzles.standings.streaks import Streaks, history_of, streaks_of
from tests.factories import at, make_daily, make_player, winning_presses
from tests.naive_standings import DAY, NaiveSite, Person, Play, closing
from tests.standings import assert_equal_to_a_rebuild, finish_recounts

# A Monday, so that a history has a full week and then crosses into a new week and month.
FIRST_DAY = date(2027, 2, 22)
DAYS = 10


class History:
    """Does each thing twice: on the real site, and on the naive one."""

    def __init__(self, seed):
        self.rng, self.naive = Random(seed), NaiveSite()
        self.now = at(FIRST_DAY, hour=0)
        self.dailies, self.players = {}, {}
        self.moderator = make_player("moderator", is_superuser=True)
        for _ in range(6):
            self.arrive()

    def arrive(self):
        guest = self.rng.random() < 0.3
        name = f"player{self.rng.getrandbits(40)}"
        player = Player.objects.create_guest() if guest else make_player(name)
        self.players[player.pk] = player
        self.naive.people[player.pk] = Person(guest)

    def anyone(self, guest=None):
        found = [pk for pk, each in self.naive.people.items() if guest in (None, each.guest)]
        return self.rng.choice(found) if found else None

    def any_play(self, wanted):
        found = [
            (pk, day)
            for pk, person in self.naive.people.items()
            for day, play in person.plays.items()
            if wanted(person, play)
        ]
        return self.rng.choice(found[-8:] + found) if found else None

    def attempt_id(self, pk, day):
        return attempts.first_attempt(self.players[pk], self.dailies[day]).pk

    def publish(self):
        day, par = self.now.date(), self.rng.randint(2, 5)
        self.dailies[day], self.naive.pars[day] = make_daily(day, par=par), par

    def start(self, pk, day):
        plays = self.naive.people[pk].plays
        if day in self.dailies and day not in plays:
            plays[day] = Play(self.now, previewed=self.rng.random() < 0.03)
            if plays[day].previewed:
                Preview.objects.create(player=self.players[pk], key=self.dailies[day].key)
            attempts.start_daily(self.players[pk], self.dailies[day], self.now)

    def finish(self, pk, day):
        play, player = self.naive.people[pk].plays.get(day), self.players[pk]
        if play is None or play.ended:
            return
        attempt_id, luck, play.ended = self.attempt_id(pk, day), self.rng.random(), self.now
        if luck < 0.06:
            attempts.give_up(player, attempt_id, self.now)
            return
        if luck < 0.14:
            hints.record_hint(player, attempt_id, self.now)
            play.assisted = True
        over = self.rng.choice([0, 0, 0, 1, 1, 2, 60])
        presses = winning_presses(self.dailies[day].puzzle, over)
        attempts.add_presses(player, attempt_id, 0, presses, self.now)
        play.score = self.naive.pars[day] + over

    def play_today(self):
        for pk in self.players:
            if self.rng.random() < 0.5:
                self.start(pk, self.now.date())
                if self.rng.random() < 0.7:
                    self.finish(pk, self.now.date())

    def play_most_days(self, share):
        for pk in self.players:
            if self.rng.random() < share:
                self.start(pk, self.now.date())
                if self.rng.random() < 0.9:
                    self.finish(pk, self.now.date())

    def finish_something(self):
        if found := self.any_play(lambda person, play: not play.ended):
            self.finish(*found)

    def finish_yesterday(self):
        for pk in self.players:
            if self.rng.random() < 0.5:
                self.finish(pk, self.now.date() - DAY)

    def start_from_the_archive(self):
        self.start(self.anyone(), self.now.date() - self.rng.choice([1, 1, 2, 3]) * DAY)

    def merge(self):
        guest, account = self.anyone(guest=True), self.anyone(guest=False)
        if guest and account:
            guests.merge(self.players.pop(guest), self.players[account], self.now)
            for day, play in self.naive.people.pop(guest).plays.items():
                play.claimed_late = self.now >= closing(day)
                plays = self.naive.people[account].plays
                # Here a play has presses or help only once it has ended. Until then it gives way.
                if day not in plays or not plays[day].ended:
                    plays[day] = play
        self.arrive()

    def toggle_void(self):
        day = self.rng.choice([*self.dailies, *self.naive.voided, max(self.dailies)])
        if day in self.naive.voided:
            voiding.restore(self.dailies[day])
        else:
            voiding.void(self.dailies[day], "The board was shown early.", self.now)
        self.naive.voided ^= {day}

    def toggle_hidden(self):
        if pk := self.anyone(guest=False):
            person = self.naive.people[pk]
            (verdicts.unhide if person.hidden else verdicts.hide)(self.moderator, [pk], "Why")
            person.hidden = not person.hidden
            self.players[pk].refresh_from_db()

    def toggle_struck(self):
        if found := self.any_play(lambda person, play: play.score and not person.guest):
            play, ids = self.naive.people[found[0]].plays[found[1]], [self.attempt_id(*found)]
            if play.struck:
                verdicts.restore(self.moderator, ids)
            else:
                verdicts.strike(self.moderator, ids, "Why", self.now)
            play.struck = not play.struck

    def delete_account(self):
        if pk := self.anyone(guest=False):
            lifecycle.delete_account(self.players.pop(pk), self.now)
            del self.naive.people[pk]
        self.arrive()

    def anything(self):
        weights = {
            self.finish_something: 6,
            self.start_from_the_archive: 3,
            self.toggle_void: 3,
            self.toggle_struck: 3,
            self.merge: 2,
            self.toggle_hidden: 2,
            self.delete_account: 1,
        }
        self.rng.choices(list(weights), list(weights.values()))[0]()

    def check(self, days):
        # While a recount is owed, the worker gains one batch on whatever else is happening.
        if voiding.recount_some():
            return
        naive, now = self.naive, self.now
        for pk, player in self.players.items():
            assert streaks_of(player, now) == Streaks(*naive.streaks(naive.people[pk], now))
        self.compare(StreakTable.at(now), "streak", naive.places(naive.current_streaks(now)))
        for day in days:
            places = naive.places(naive.scores(day), lowest_first=True)
            self.compare(DayTable.of(self.dailies[day]), "score", places)
        periods = {PeriodTable.containing(span, day, now): day for span in Span for day in days}
        for table, day in periods.items():
            self.compare(table, "points", naive.places(naive.totals(table.period.span, day, now)))

    def compare(self, table, column, places):
        listed = {pk: place for pk, place in places.items() if not self.naive.people[pk].guest}
        # Short pages, so that ties fall across them.
        rows = [row for start in range(0, len(listed) + 1, 3) for row in table.rows(start, 3)]
        assert {row.player_id: (row.rank, getattr(row, column)) for row in rows} == listed
        assert [row.rank for row in rows] == sorted(rank for rank, _ in listed.values())
        assert table.count == len(listed)
        for pk in (self.anyone(guest=True), self.anyone(guest=False)):
            own = table.row_of(self.players.get(pk))
            assert (own and (own.rank, getattr(own, column))) == places.get(pk)


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(seed, marks=() if seed in (9, 10) else pytest.mark.one_database)
        for seed in range(6, 14)
    ],
)
def test_every_table_and_streak_equals_a_naive_recount(db, monkeypatch, seed):
    if seed >= 10:
        monkeypatch.setattr(voiding, "PLAYERS_AT_ONCE", 1)
    history = History(seed)
    for day in (FIRST_DAY + passed * DAY for passed in range(DAYS)):
        history.now = at(day, hour=0)
        # Now and then the site is off for a day, which then has no daily.
        if day == FIRST_DAY or history.rng.random() < 0.92:
            history.publish()
        # Twice in the hour of grace, at the moment that it ends, and through the day.
        for minutes in (5, 55, 60, 700, 1435):
            history.now = at(day, hour=0) + timedelta(minutes=minutes)
            history.check(days=[])
            history.play_today()
            if minutes < 700:
                history.finish_yesterday()
            history.anything()
            history.check(days=[max(history.dailies)] if minutes == 55 else [])
        finish_recounts()
        history.check(history.dailies)
    ranking.rebuild()
    history.check(history.dailies)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.one_database) for seed in range(1, 4))]
)
def test_rest_days_in_long_streaks_equal_a_naive_recount(db, monkeypatch, seed):
    if seed % 2:
        monkeypatch.setattr(voiding, "PLAYERS_AT_ONCE", 2)
    history, rested = History(seed), set()
    history.naive.upgraded_on = FIRST_DAY + 3 * seed * DAY
    for passed in range(28):
        day = FIRST_DAY + passed * DAY
        history.now = at(day, hour=0, minute=5)
        history.publish()
        Daily.objects.filter(date__lt=history.naive.upgraded_on).update(earns_rest_days=False)
        history.check(days=[])
        # Everyone plays until they hold rest days, and then they begin to miss.
        share = 1 if passed < 17 else 0.6
        if passed >= 17:
            history.play_most_days(0.2)
            history.check(days=[])
        for pk in history.players:
            if history.rng.random() < share:
                history.finish(pk, day - DAY)
        history.now = at(day)
        history.play_most_days(share)
        if passed >= 17:
            history.rng.choice([history.anything, history.toggle_void])()
        finish_recounts()
        history.check(days=[])
        for pk, player in history.players.items():
            told = history_of(player, history.now)
            longest = max((solve.length for solve in told.solves.values()), default=0)
            assert longest == streaks_of(player, history.now).best
            rested |= {(pk, one) for one in told.rested}
    assert len(rested) >= 3
    assert_equal_to_a_rebuild()
