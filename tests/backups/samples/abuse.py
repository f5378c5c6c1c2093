from puzzles.models.abuse import BlockedWords, Report


def add(player, now):
    BlockedWords.objects.create(words="turnip\n*swede*")
    Report.objects.create(player=player, name_key=player.name_key, made_at=now, is_dismissed=True)
