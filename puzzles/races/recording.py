"""Copying each board's result onto its racer, and ending a race that nobody is still playing."""

from datetime import datetime
from typing import cast

from puzzles.core import rows
from puzzles.models import Attempt
from puzzles.models.races import Play, Race, Racer
from puzzles.models.runs import Run
from puzzles.races import changes, run_rules
from puzzles.runs import progress


def count_board(attempt: Attempt, now: datetime) -> None:
    """The caller has locked the player. A board cut off by the run's end is not recorded."""
    if not attempt.policy.in_run:
        return
    run, _ = progress.place_of(attempt)
    if run.ended_at and attempt.score:
        Racer.objects.filter(run=run).update(was_stuck_on_first=True)
    racer = None if run.ended_at else rows.find(Racer, run=run.pk)
    if racer is None:
        return
    # This update also locks the race's row, which saves a separate locking query.
    rows.increment(Race, racer.race_id, "version")
    race = cast(Race, rows.find(Race, id=racer.race_id))
    add_result(racer, race, attempt, now)
    rows.save(racer, "lane", "plays", "last_solve_at", "finished_at")
    if racer.finished_at:
        end_if_all_finished(race, now)


def add_result(racer: Racer, race: Race, attempt: Attempt, now: datetime) -> None:
    racer.lane.append(run_rules.worth(attempt))
    racer.plays.append(
        Play(presses=attempt.presses, moves=attempt.score, elapsed_ms=attempt.elapsed_ms)
    )
    if attempt.is_solved:
        racer.last_solve_at = now
    if len(racer.lane) == race.board_count:
        racer.finished_at = now


def end_if_all_finished(race: Race, now: datetime) -> None:
    """The caller has locked the race.

    A lone racer who finishes does not end it, since others may still be joining, unless the
    lobby is locked or that racer is the host.
    """
    present = race.racers.present()
    if not race.is_live or race.state_at(now) != Run.State.PLAYING:
        return
    if present.filter(finished_at=None).exists():
        return
    players = list(present.values_list("player", flat=True)[:2])
    if len(players) == 2 or (players and (race.is_locked or players == [race.host_id])):
        race.ended_at = now
        changes.touch(race, "ended_at")
