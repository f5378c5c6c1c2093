from puzzles.learn import progress
from puzzles.models.census import Census
from puzzles.models.course import Drill
from solver import Geometry
from solver.census import census


def add(player, now):
    Census.objects.create(width=3, height=3, by_par=census(Geometry(3, 3)).as_json()["by_length"])
    progress.record(player, [{"lesson": "crosses", "step": 1}], now)
    Drill.objects.create(attempt=player.attempts.first(), lesson="crosses", number=1)
