"""A race as the API, its stream and the pages' scripts receive it."""

from datetime import datetime
from typing import TypedDict

from django.utils import translation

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
    moves: list[int]


class RemovedJson(TypedDict):
    id: int
    player: str


class OwnRaceJson(RaceJson):
    run: RunJson | None
    me: SeatJson | None
    is_host: bool
    chose_boards: bool
    removed: list[RemovedJson]


def describe_race(race: Race, now: datetime) -> RaceJson:
    """The public view of a race. It includes no board, and writes nothing."""
    # Readers of every language share one stream, so "Anonymous" stays as it is.
    with translation.override(None):
        host = race.host_name
    return RaceJson(
        code=race.code,
        name=race.plain_name,
        live=race.is_live,
        state=race.state_at(now),
        final=race.is_final(now),
        now=now,
        starts_at=race.starts_at,
        ends_at=race.ends_at,
        seconds=race.seconds,
        board_count=race.board_count,
        locked=race.is_locked,
        host=host,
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
    """The public view and the player's own part. After the start, this deals their boards."""
    run, me = None, None
    if racer := joining.seat_of(player, race):
        me = SeatJson(
            id=racer.pk,
            nickname=racer.nickname,
            removed=racer.removed_at is not None,
            moves=[play["moves"] for play in racer.plays],
        )
        if racer.run_id and not racer.removed_at:
            run = describe_run(progress.own_run(player, racer.run_id, now), now)
    removed = standings.removed(race) if race.is_hosted_by(player) else []
    return {
        **describe_race(race, now),
        "run": run,
        "me": me,
        "is_host": race.is_hosted_by(player),
        "chose_boards": hosting.chose_boards(player, race),
        "removed": [RemovedJson(id=each.pk, player=each.nickname) for each in removed],
    }
