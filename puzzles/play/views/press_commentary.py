"""Single presses in whole sentences: what each did, and which one lost par."""

from django.utils.translation import ngettext

from puzzles.play.review import Review, Step


def where_it_left_par(review: Review) -> str:
    """Empty for a solve at par, and for an attempt with no press."""
    if review.departure is None:
        if not (review.steps and review.distances[-1]):
            return ""
        left = review.distances[-1]
        return f"Every press was on a shortest solution, and {left} more would have finished it."
    step, par = review.departure.step, review.distances[0]
    if step.is_undo:
        sentence = "Press {number}, column {column} row {row}, took back a right press."
    elif step.before == par:
        sentence = "Press {number}, column {column} row {row}, is in no shortest solution."
    else:
        sentence = (
            "Press {number}, column {column} row {row}, left the nearest shortest solution, "
            "with {made} of its {par} presses made."
        )
    column, row = step.position
    made = par - step.before
    return sentence.format(number=step.number, column=column, row=row, made=made, par=par)


def captions(review: Review) -> list[str]:
    """The start, then each press."""
    start = ngettext(
        "At the start the board needed {} move.",
        "At the start the board needed {} moves.",
        review.distances[0],
    )
    return [start.format(review.distances[0]), *map(_caption, review.steps)]


def _caption(step: Step) -> str:
    if not step.after:
        sentence = "Press {number}, column {column} row {row}, solved it."
    elif step.is_undo:
        sentence = "Press {number}, column {column} row {row}, was an undo: {after} needed again."
    elif step.led_away:
        sentence = (
            "Press {number}, column {column} row {row}, led further away: "
            "{before} needed became {after}."
        )
    elif step.after < step.before:
        sentence = (
            "Press {number}, column {column} row {row}, led closer: {before} needed became {after}."
        )
    else:
        sentence = "Press {number}, column {column} row {row}, got no closer: still {after} needed."
    column, row = step.position
    return sentence.format(column=column, row=row, **vars(step))
