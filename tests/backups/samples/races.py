from puzzles.models.races import Race


def add(player, now):
    race = Race.objects.create(
        code="K7M4XP",
        host=player,
        seconds=60,
        board_count=1,
        created_at=now,
        starts_at=now,
        ends_at=now,
    )
    race.rematch = Race.objects.create(code="K7M4XR", seconds=60, board_count=1, created_at=now)
    race.save()
    race.boards.create(number=1, puzzle=player.attempts.first().puzzle)
    race.racers.create(
        player=player,
        nickname="Zoë",
        nickname_key="zoë",
        joined_at=now,
        lane=[100],
        plays=[{"presses": [3, 7], "moves": 2, "elapsed_ms": 4200}],
    )
