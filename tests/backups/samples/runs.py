from puzzles.models.runs import Run


def add(player, now):
    attempt = player.attempts.first()
    run = Run.objects.create(
        player=player, kind="rush", starts_at=now, ends_at=now, ended_at=now, current=2, score=1
    )
    run.boards.create(number=1, puzzle=attempt.puzzle, attempt=attempt, outcome="cleared")
