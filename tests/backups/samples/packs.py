from puzzles.models.packs import Pack, StarterPack


def add(player, now):
    attempt = player.attempts.first()
    pack = Pack.objects.create(
        slug="first", title="First", description="Ünïcode", is_published=True, published_at=now
    )
    pack.boards.create(puzzle=attempt.puzzle, position=1)
    pack.plays.create(attempt=attempt)
    StarterPack.objects.create(name="first")
