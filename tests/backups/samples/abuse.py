from puzzles.models.abuse import BlockedWords, NameReset, Report


def add(player, now):
    BlockedWords.objects.create(words="turnip\n*swede*")
    Report.objects.create(player=player, name_key=player.name_key, made_at=now, is_dismissed=True)
    NameReset.objects.create(
        player=player, old_name="Turnip", old_key="turnip", given_key="player 1", reason="Rude."
    )
