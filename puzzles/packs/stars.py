"""A player's stars: the best solve of each board, in whichever pack it was played."""

from django.db.models import F, Min

from puzzles.models import Attempt
from puzzles.packs import opening
from puzzles.players.models import Player

MOST_STARS = 3
# Moves over par that still earn two stars.
NEAR = 2


def stars_for(over_par: int) -> int:
    """What a solve earns."""
    if over_par == 0:
        return MOST_STARS
    return 2 if over_par <= NEAR else 1


def best_over_par(player: Player | None) -> dict[str, int]:
    """By the key of each board that the player has solved in a pack."""
    solved = Attempt.objects.filter(
        player=player, kind=Attempt.Kind.PACK, state=Attempt.State.SOLVED
    )
    return dict(solved.values_list("puzzle__key").annotate(best=Min(F("score") - F("puzzle__par"))))


def stars_by_key(player: Player | None) -> dict[str, int]:
    return {key: stars_for(over) for key, over in best_over_par(player).items()}


def total(player: Player | None) -> int:
    """On all the boards that players have today."""
    earned = stars_by_key(player)
    boards = opening.open_boards().filter(puzzle__key__in=earned)
    return sum(earned[key] for key in boards.values_list("puzzle__key", flat=True))
