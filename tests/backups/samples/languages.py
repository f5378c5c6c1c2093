from puzzles.models.league import League
from puzzles.players.models import Player


def add(player, now):
    Player.objects.filter(username="grace").update(language="ja", last_language="de")
    League.objects.filter(name__startswith="Family").update(language="es")
