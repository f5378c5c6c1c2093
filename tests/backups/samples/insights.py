from puzzles.models.insights import DayTotal, TrainingTotal


def add(player, now):
    DayTotal.objects.create(
        date=now.date(), counted_at=now, players=3, efficiency=1.5, departed={"players": 1}
    )
    TrainingTotal.objects.create(
        technique="chase", results=9, evidence=1.25, predicted=1300, observed=1412.5
    )
