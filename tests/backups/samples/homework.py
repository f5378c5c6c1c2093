from puzzles.models.league import League


def add(player, now):
    league = League.objects.earliest("created_at")
    assignment = league.assignments.create(
        title="Für Montag", lessons=["crosses"], due=now.date(), created_at=now
    )
    assignment.boards.create(number=1, puzzle=player.attempts.first().puzzle)
    assignment.chosen.add(league.memberships.get(player=player))
