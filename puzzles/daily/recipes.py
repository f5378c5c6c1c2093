"""Making a daily's board from the weekly recipes."""

from collections.abc import Container
from random import Random

from puzzles.core.errors import Invalid
from puzzles.models import Puzzle, Recipe
from puzzles.models.puzzle import MAX_SIDE, MIN_SIDE
from solver import Board, GenerationError, Geometry
from solver.generator import generate
from solver.symmetry import canonical_key, is_symmetric

# Monday first: smallest side, largest side, lowest par, highest par, symmetric.
_DEFAULT_WEEK = (
    (4, 4, 3, 4, False),
    (4, 4, 5, 6, False),
    (5, 5, 5, 6, False),
    (5, 5, 7, 8, False),
    (6, 6, 8, 9, False),
    (7, 7, 9, 11, False),
    (8, 10, 12, 16, True),
)


def default_recipe(weekday: int) -> Recipe:
    min_side, max_side, min_par, max_par, symmetric = _DEFAULT_WEEK[weekday]
    return Recipe(
        weekday=weekday,
        min_side=min_side,
        max_side=max_side,
        min_par=min_par,
        max_par=max_par,
        symmetric=symmetric,
    )


def recipe_for(weekday: int) -> Recipe:
    return Recipe.objects.filter(weekday=weekday).first() or default_recipe(weekday)


def week() -> list[Recipe]:
    """Monday first."""
    stored = {recipe.weekday: recipe for recipe in Recipe.objects.all()}
    return [stored.get(weekday) or default_recipe(weekday) for weekday in range(7)]


def distance(puzzle: Puzzle, recipe: Recipe) -> int:
    """How far a verified puzzle is from what a recipe asks for: 0 if it fits."""

    def outside(value: int, low: int, high: int) -> int:
        return max(low - value, 0, value - high)

    sides = (puzzle.width, puzzle.height)
    return (
        sum(outside(side, recipe.min_side, recipe.max_side) for side in sides)
        + outside(puzzle.proven_par, recipe.min_par, recipe.max_par)
        + (recipe.symmetric and not is_symmetric(puzzle.board))
    )


def require_feasible(recipe: Recipe) -> None:
    """Refuse a recipe unless the generator that will have to follow it makes a board now."""
    if not MIN_SIDE <= recipe.min_side <= recipe.max_side <= MAX_SIDE:
        raise Invalid("bad_recipe", f"Sides run from {MIN_SIDE} to {MAX_SIDE}, the smallest first.")
    if not 1 <= recipe.min_par <= recipe.max_par:
        raise Invalid("bad_recipe", "Par starts at 1, and the lowest cannot be above the highest.")
    for side in range(recipe.max_side, recipe.min_side - 1, -1):
        try:
            generate(
                Geometry(side, side),
                par=(recipe.min_par, recipe.max_par),
                symmetric=recipe.symmetric,
                # Seeded, so that the same recipe always gets the same verdict.
                rng=Random(0),
            )
        except GenerationError as error:
            reason = str(error)
        else:
            return
    raise Invalid("bad_recipe", f"This recipe cannot be met. {reason}")


def board_from(recipe: Recipe, used_keys: Container[str], rng: Random) -> Board:
    """An unused board, from a wider recipe if this one has none left."""
    for slack in range(MAX_SIDE):
        # First a wider par, then larger boards too, and at last any pattern.
        growth = max(0, slack - 1)
        sides = [
            min(MAX_SIDE, side + growth) for side in range(recipe.min_side, recipe.max_side + 1)
        ]
        for side in rng.sample(sides, len(sides)):
            try:
                return generate(
                    Geometry(side, side),
                    par=(
                        max(min(2, recipe.min_par), recipe.min_par - slack),
                        recipe.max_par + slack,
                    ),
                    symmetric=recipe.symmetric and slack < 3,
                    rng=rng,
                    accept=lambda board: canonical_key(board) not in used_keys,
                )
            except GenerationError:
                continue
    raise GenerationError(f"No unused board is left for {recipe}, however far it is widened.")
