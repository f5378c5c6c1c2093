"""A race as the API, its stream and the pages' scripts receive it."""

from datetime import datetime
from typing import TypedDict

from puzzles.models.races import Race
from puzzles.players.models import Player
from puzzles.races import hosting, joining, standings
from puzzles.runs import progress
from puzzles.runs.description import RunJson, describe_run


class StandingJson(TypedDict):
    id: int
    rank: int | None
    player: str
    points: int
    solved: int
    finished: bool
    lane: list[int]


class RaceJson(TypedDict):
    code: str
    name: str
    live: bool
    state: str
    final: bool
    now: datetime
    starts_at: datetime | None
    ends_at: datetime | None
    seconds: int | None
    board_count: int
    locked: bool
    host: str | None
    score_to_beat: int | None
    rematch: str | None
    version: int
    standings: list[StandingJson]


class SeatJson(TypedDict):
    id: int
    nickname: str
    removed: bool


class OwnRaceJson(RaceJson):
    run: RunJson | None
    me: SeatJson | None
    is_host: bool
    chose_boards: bool


def describe_race(race: Race, now: datetime) -> RaceJson:
    """As everyone sees it, which is without any board. It only reads."""
    return RaceJson(
        code=race.code,
        name=str(race),
        live=race.is_live,
        state=race.state_at(now),
        final=race.is_final(now),
        now=now,
        starts_at=race.starts_at,
        ends_at=race.ends_at,
        seconds=race.seconds,
        board_count=race.board_count,
        locked=race.is_locked,
        host=_name_of_host(race),
        score_to_beat=race.score_to_beat,
        rematch=race.rematch.code if race.rematch else None,
        version=race.version,
        standings=[
            StandingJson(
                id=racer.pk,
                rank=rank,
                player=racer.nickname,
                points=racer.points,
                solved=racer.solved,
                finished=racer.finished_at is not None,
                lane=racer.lane,
            )
            for rank, racer in standings.of(race, now)
        ],
    )


def describe_for(player: Player | None, race: Race, now: datetime) -> OwnRaceJson:
    """With the player's own run, which is dealt its first boards if the race has started."""
    run, me = None, None
    if racer := joining.seat_of(player, race):
        me = SeatJson(id=racer.pk, nickname=racer.nickname, removed=racer.removed_at is not None)
        if racer.run_id and not racer.removed_at:
            run = describe_run(progress.own_run(player, racer.run_id, now), now)
    return {
        **describe_race(race, now),
        "run": run,
        "me": me,
        "is_host": race.is_hosted_by(player),
        "chose_boards": hosting.chose_boards(player, race),
    }


def _name_of_host(race: Race) -> str | None:
    if race.host is None:
        return None
    return race.host.username if race.members_only else race.host.public_name
