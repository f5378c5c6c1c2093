"""Making a daily's board from the weekly recipes."""

from collections.abc import Callable, Container
from contextlib import suppress
from copy import copy
from datetime import date
from functools import lru_cache
from itertools import cycle
from random import Random
from typing import Any

from puzzles.boards import drawings, picture_boards
from puzzles.core.errors import Invalid
from puzzles.models import Puzzle, Recipe
from puzzles.models.daily import OTHER_SHAPES
from puzzles.models.puzzle import MAX_SIDE, MIN_SIDE
from solver import Board, GenerationError, Geometry
from solver.generator import generate, with_holes
from solver.shapes import SHAPES, with_shape
from solver.symmetry import canonical_key, is_symmetric

SETTINGS = (
    "min_side",
    "max_side",
    "min_par",
    "max_par",
    "min_technique",
    "max_technique",
    "holes",
    "shape",
    "symmetric",
    "picture",
    "wrap",
    "twists_in_turn",
)

_NO_TWIST: dict[str, Any] = {"holes": 0, "wrap": False, "shape": "cross"}
_EVERY_TWIST = {"holes": 3, "wrap": True, "shape": OTHER_SHAPES, "twists_in_turn": True}

# Monday first: sides, pars, techniques, and anything else.
_DEFAULT_WEEK: tuple[tuple[tuple[int, int], tuple[int, int], tuple[str, str], dict[str, Any]], ...]
_DEFAULT_WEEK = (
    ((4, 5), (3, 4), ("crosses", "crosses"), {}),
    ((5, 5), (5, 6), ("chase", "chase"), {}),
    ((5, 5), (5, 7), ("one-guess", "one-guess"), {}),
    ((5, 6), (4, 6), ("crosses", "chase"), _EVERY_TWIST),
    ((6, 6), (7, 9), ("one-guess", "one-guess"), {}),
    ((7, 7), (9, 11), ("one-guess", "two-guesses"), {}),
    ((7, 7), (12, 16), ("one-guess", "deep"), {"symmetric": True, "picture": True}),
)
_HOLE_LAYOUTS_TRIED = 3
_PICTURES_TRIED = 12


def default_recipe(weekday: int) -> Recipe:
    sides, pars, techniques, rest = _DEFAULT_WEEK[weekday]
    return Recipe(
        weekday=weekday,
        min_side=sides[0],
        max_side=sides[1],
        min_par=pars[0],
        max_par=pars[1],
        min_technique=techniques[0],
        max_technique=techniques[1],
        **rest,
    )


def recipe_for(weekday: int) -> Recipe:
    return Recipe.objects.filter(weekday=weekday).first() or default_recipe(weekday)


def recipe_on(day: date) -> Recipe:
    return turn_on(recipe_for(day.weekday()), day)


def turn_on(recipe: Recipe, day: date) -> Recipe:
    """The recipe with the twist whose turn it is on that date. Not for saving."""
    choices = turns(recipe)
    return choices[day.toordinal() // 7 % len(choices)]


def week() -> list[Recipe]:
    """Monday first."""
    stored = {recipe.weekday: recipe for recipe in Recipe.objects.all()}
    return [stored.get(weekday) or default_recipe(weekday) for weekday in range(7)]


def turns(recipe: Recipe) -> list[Recipe]:
    """What a recipe asks for week by week, until it comes round again."""
    shapes = [recipe.shape]
    if recipe.shape == OTHER_SHAPES:
        shapes = [name for name in SHAPES if name != "cross"]
    weeks = []
    for shape in shapes:
        asked = {"holes": recipe.holes, "wrap": recipe.wrap, "shape": shape}
        alone = [
            _NO_TWIST | {name: asked[name]} for name in asked if asked[name] != _NO_TWIST[name]
        ]
        weeks += alone if recipe.twists_in_turn and alone else [asked]
    return [_changed(recipe, twists_in_turn=False, **twists) for twists in weeks]


def outside(value: int, low: int, high: int) -> int:
    return max(low - value, 0, value - high)


def distance(puzzle: Puzzle, recipe: Recipe) -> int:
    """How far a verified puzzle is from what a recipe asks for in any week: 0 if it fits."""
    holes, shape = puzzle.rows.count("_"), puzzle.shape
    return (
        outside(puzzle.width, recipe.min_side, recipe.max_side)
        + outside(puzzle.height, recipe.min_side, recipe.max_side)
        + outside(puzzle.proven_par, recipe.min_par, recipe.max_par)
        + (recipe.symmetric and not is_symmetric(puzzle.board))
        + (recipe.picture and picture_boards.picture_of(puzzle.board) is None)
        # A puzzle that is still to be rated gets the benefit of the doubt.
        + (puzzle.technique not in ("", *recipe.techniques))
        + min(
            (holes != turn.holes) + (puzzle.wrap != turn.wrap) + (shape != turn.shape)
            for turn in turns(recipe)
        )
    )


def require_feasible(recipe: Recipe) -> None:
    """Refuse a recipe unless the generator that will have to follow it makes a board now."""
    if not MIN_SIDE <= recipe.min_side <= recipe.max_side <= MAX_SIDE:
        raise Invalid("bad_recipe", f"Sides run from {MIN_SIDE} to {MAX_SIDE}, the smallest first.")
    if not 1 <= recipe.min_par <= recipe.max_par:
        raise Invalid("bad_recipe", "Par starts at 1, and the lowest cannot be above the highest.")
    if not recipe.techniques:
        raise Invalid("bad_recipe", "The simplest technique cannot be harder than the hardest.")
    if recipe.holes > (most := recipe.max_side**2 // 2):
        raise Invalid("bad_recipe", f"Holes can take up half of the largest board: {most} at most.")
    if recipe.picture and recipe.max_side < drawings.SIDE:
        raise Invalid("bad_recipe", f"A picture needs a side of {drawings.SIDE} or more.")
    for turn in turns(recipe):
        if refusal := _refusal(**{name: getattr(turn, name) for name in SETTINGS}):
            raise Invalid("bad_recipe", f"This recipe cannot be met. {refusal}")


@lru_cache(maxsize=256)
def _refusal(**settings: Any) -> str | None:
    """Seeded, so that a verdict never changes and can be kept: saving then holds no lock for it."""
    turn = Recipe(**settings)
    if turn.picture and _picture(turn, lambda board: True, Random(0)) is None:
        return "No picture can be recognised at this size, par and technique. Try a higher par."
    try:
        _board(turn, list(range(turn.max_side, turn.min_side - 1, -1)), Random(0))
    except GenerationError as error:
        return str(error)
    return None


def board_from(
    recipe: Recipe,
    used_keys: Container[str],
    rng: Random,
    recent: Container[str | None] = (),
) -> Board:
    """An unused board, from a wider recipe if this one has none left. `recent` pictures wait."""

    def is_unused(board: Board) -> bool:
        return canonical_key(board) not in used_keys

    turn = rng.choice(turns(recipe))
    if turn.picture and (board := _picture(turn, is_unused, rng, recent)):
        return board
    for slack in range(MAX_SIDE):
        wider = _widened(turn, slack)
        sides = list(range(wider.min_side, wider.max_side + 1))
        rng.shuffle(sides)
        try:
            return _board(wider, sides, rng, is_unused)
        except GenerationError:
            continue
    raise GenerationError(f"No unused board is left for {recipe}, however far it is widened.")


def _picture(
    turn: Recipe, accept: Callable[[Board], bool], rng: Random, recent: Container[str | None] = ()
) -> Board | None:
    sides = range(max(turn.min_side, drawings.SIDE), turn.max_side + 1)
    keys = rng.sample(list(drawings.DRAWINGS), len(drawings.DRAWINGS))
    keys.sort(key=recent.__contains__)
    # A small board needs the fewest changes, so the smallest side gets every other try.
    tried_sides = cycle(side for other in sides for side in (other, sides[0]))
    for key, side in zip(keys[:_PICTURES_TRIED], tried_sides, strict=False):
        with suppress(GenerationError):
            whole = with_shape(Geometry(side, side, wrap=turn.wrap), turn.shape)
            return picture_boards.board_of(
                key,
                with_holes(whole, turn.holes, rng, symmetric=turn.symmetric),
                rng,
                par=(turn.min_par, turn.max_par),
                technique=None if turn.allows_any_technique else turn.techniques,
                symmetric=turn.symmetric,
                accept=accept,
            )
    return None


def _widened(recipe: Recipe, slack: int) -> Recipe:
    """A wider par and larger boards, then any pattern, any technique, and at last no twist."""
    lag = max(0, slack - 1)
    # A larger board keeps a technique's day as it was, where a lower par would make it trivial.
    growth, spread = (lag, slack) if recipe.allows_any_technique else (slack, lag)
    return _changed(
        recipe,
        min_side=min(MAX_SIDE, recipe.min_side + growth),
        max_side=min(MAX_SIDE, recipe.max_side + growth),
        min_par=max(min(2, recipe.min_par), recipe.min_par - spread),
        max_par=recipe.max_par + spread,
        symmetric=recipe.symmetric and slack < 3,
        **({"min_technique": "crosses", "max_technique": "deep"} if slack >= 4 else {}),
        **(_NO_TWIST if slack >= 5 else {}),
    )


def _board(
    turn: Recipe, sides: list[int], rng: Random, accept: Callable[[Board], bool] | None = None
) -> Board:
    """A board of the first of these sides that has one, or else the first side's refusal."""
    refusals = []
    for side in sides * (_HOLE_LAYOUTS_TRIED if turn.holes else 1):
        whole = Geometry(side, side, wrap=turn.wrap)
        try:
            return generate(
                with_holes(whole, turn.holes, rng, symmetric=turn.symmetric),
                par=(turn.min_par, turn.max_par),
                symmetric=turn.symmetric,
                technique=None if turn.allows_any_technique else turn.techniques,
                shape=turn.shape,
                rng=rng,
                accept=accept,
            )
        except GenerationError as error:
            refusals.append(error)
    raise refusals[0]


def _changed(recipe: Recipe, **fields: Any) -> Recipe:
    changed = copy(recipe)
    for name, value in fields.items():
        setattr(changed, name, value)
    return changed
