"""Whether a board is far from its day's recipe, and how. A small difference is not worth asking."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from puzzles.daily import recipes
from puzzles.models import Puzzle, Recipe
from solver.coach import TECHNIQUES

# How far outside a recipe's range each must be, to count as far.
FAR_SIDE, FAR_PAR, FAR_TECHNIQUE = 2, 3, 2


@dataclass(frozen=True)
class Misfit:
    date: date
    puzzle: Puzzle
    reason: str


def among(puzzles_by_day: Mapping[date, Puzzle]) -> list[Misfit]:
    week = recipes.week()
    return [
        Misfit(day, puzzle, reason)
        for day, puzzle in puzzles_by_day.items()
        if (reason := how_far(puzzle, week[day.weekday()]))
    ]


def on(day: date, puzzle: Puzzle) -> str:
    return how_far(puzzle, recipes.recipe_for(day.weekday()))


def how_far(puzzle: Puzzle, recipe: Recipe) -> str:
    """A sentence that names every difference, or nothing if none of them is large.

    A par or a technique that is not known yet gets the benefit of the doubt.
    """
    names, pars = list(TECHNIQUES), (recipe.min_par, recipe.max_par)
    sides = (recipe.min_side, recipe.max_side)
    techniques = (names.index(recipe.min_technique), names.index(recipe.max_technique))
    side_gap = max(recipes.outside(side, *sides) for side in (puzzle.width, puzzle.height))
    par_gap = recipes.outside(puzzle.par, *pars) if puzzle.par else 0
    technique_gap = (
        recipes.outside(names.index(puzzle.technique), *techniques) if puzzle.technique else 0
    )
    turns = recipes.turns(recipe)
    has_odd_wrap = puzzle.wrap and not any(turn.wrap for turn in turns)
    has_odd_shape = bool(puzzle.shapes) and all(turn.shape == "cross" for turn in turns)
    is_far = side_gap >= FAR_SIDE or par_gap >= FAR_PAR or technique_gap >= FAR_TECHNIQUE
    if not (is_far or has_odd_wrap or has_odd_shape):
        return ""
    sizes = _span(*(f"{side}×{side}" for side in sides))
    wanted = _span(recipe.get_min_technique_display(), recipe.get_max_technique_display()).lower()
    differences = [
        (side_gap, f"it is {puzzle.width}×{puzzle.height}, not {sizes}"),
        (par_gap, f"its par is {puzzle.par}, not {_span(*pars)}"),
        (technique_gap, f"its technique is {puzzle.get_technique_display().lower()}, not {wanted}"),
        (has_odd_wrap, "its edges wrap"),
        (has_odd_shape, "its presses are not crosses"),
    ]
    listed = "; ".join(words for differs, words in differences if differs)
    return f"It is far from {recipe}’s recipe: {listed}."


def _span(low: object, high: object) -> str:
    return str(low) if low == high else f"{low} to {high}"
