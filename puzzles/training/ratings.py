"""What a result is worth, and how it moves the ratings of the player and the board."""

from datetime import datetime, timedelta

from puzzles.core import rows
from puzzles.models import Attempt
from puzzles.models.attempt_kinds import Stake
from puzzles.models.training import Encounter, PlayerRating, PoolBoard, Rated
from puzzles.players.models import Player
from puzzles.training import glicko
from puzzles.training.glicko import Rating

NEWCOMER = Rating(1500, 350, 0.06)
PROVISIONAL_ABOVE = 110
# The share of its usual move that a board makes against a provisional player.
PROVISIONAL_WEIGHT = 0.2
REST_PERIOD = timedelta(weeks=1)
NEAR_MISS = 2

# Near misses lift a rating too, so a board at that rating is solved at par less than half the time.
# Each player's ease rises after a miss and falls after a par, and is steady at this share of pars.
PAR_SHARE = 0.55
FIRST_EASE, MOST_EASE, EASE_STEP = 100.0, 400.0, 20.0


def rating_of(player: Player | None, now: datetime) -> PlayerRating:
    """The player's rating as it stands now. A newcomer's is unsaved."""
    stored = rows.find(PlayerRating, player=player.pk) if player else None
    return rested(stored, now) if stored else newcomer(player, now)


def newcomer(player: Player | None, now: datetime) -> PlayerRating:
    owner = {"player": player} if player else {}
    return PlayerRating(ease=FIRST_EASE, rated_at=now, **owner, **NEWCOMER._asdict())


def rested(own: PlayerRating, now: datetime) -> PlayerRating:
    """Widens the deviation, unsaved, for the time since the last result."""
    weeks = max(0, (now - own.rated_at) // REST_PERIOD)
    own.deviation = min(NEWCOMER.deviation, glicko.after_rest(_glicko(own), weeks).deviation)
    return own


def is_provisional(own: PlayerRating) -> bool:
    return own.deviation > PROVISIONAL_ABOVE


def target_of(own: PlayerRating) -> float:
    """The rating of the board that this player should meet next."""
    return own.rating - own.ease


def outcome_of(attempt: Attempt) -> float:
    if attempt.assisted or not attempt.is_solved or attempt.over_par > NEAR_MISS:
        return 0
    return 0.5 if attempt.over_par else 1


def count_result(attempt: Attempt, now: datetime) -> None:
    """For any attempt that has just ended, in the transaction that ends it with its player locked.

    So the result and both ratings are saved together or not at all.
    """
    if attempt.policy.stake is not Stake.RATING:
        return
    encounter = Encounter.objects.filter(attempt=attempt, is_open=True).first()
    if encounter is None:
        return
    # Another player may be finishing this board too.
    board = PoolBoard.objects.select_for_update(no_key=True).get(pk=encounter.board_id)
    own = rating_of(attempt.player, now)
    settle(encounter, own, board, outcome_of(attempt), now)
    for row in (encounter, own, board):
        row.save()


def settle(
    encounter: Encounter, own: PlayerRating, board: PoolBoard, outcome: float, now: datetime
) -> None:
    """Change all three, unsaved. Each result is a rating period of its own."""
    player_was, board_was = _glicko(own), _glicko(board)
    _move(board, player_was, 1 - outcome, PROVISIONAL_WEIGHT if is_provisional(own) else 1)
    _move(own, board_was, outcome, 1)
    own.ease = min(MOST_EASE, max(0, own.ease + EASE_STEP * (PAR_SHARE - (outcome == 1))))
    own.rated_at = encounter.rated_at = now
    encounter.is_open, encounter.outcome = False, outcome
    encounter.rating_before, encounter.rating_after = player_was.rating, own.rating


def _move(rated: Rated, opponent: Rating, score: float, weight: float) -> None:
    before = _glicko(rated)
    after = glicko.after_games(before, [(opponent, score)])
    rated.rating, deviation, rated.volatility = (
        old + weight * (new - old) for old, new in zip(before, after, strict=True)
    )
    rated.deviation = min(NEWCOMER.deviation, deviation)
    rated.played += 1


def _glicko(rated: Rated) -> Rating:
    return Rating(rated.rating, rated.deviation, rated.volatility)
