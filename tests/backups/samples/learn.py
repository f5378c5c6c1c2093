from puzzles.models.census import Census
from solver import Geometry
from solver.census import census


def add(player, now):
    Census.objects.create(width=3, height=3, by_par=census(Geometry(3, 3)).as_json()["by_length"])
