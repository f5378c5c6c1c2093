"""Single presses in whole sentences: what each did, and which one lost par."""

from django.utils.translation import gettext, ngettext

from puzzles.play.review import Review, Step


def where_it_left_par(review: Review) -> str:
    """Empty for a solve at par, and for an attempt with no press."""
    if review.departure is None:
        if not (review.steps and review.distances[-1]):
            return ""
        left = review.distances[-1]
        return (
            ngettext(
                "Every press was right, and %d more would have reached par.",
                "Every press was right, and %d more would have reached par.",
                left,
            )
            % left
        )
    step = review.departure.step
    if step.is_undo:
        return _about(
            step,
            gettext(
                "Press %(number)d, at column %(column)d, row %(row)d, took back a right press."
            ),
        )
    return _about(
        step, gettext("Press %(number)d, at column %(column)d, row %(row)d, left the way to par.")
    )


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
        return _about(
            step, gettext("Press %(number)d, at column %(column)d, row %(row)d, solved it.")
        )
    if step.is_undo:
        effect = gettext("Press %(number)d, at column %(column)d, row %(row)d, was an undo.")
    elif step.led_away:
        effect = gettext("Press %(number)d, at column %(column)d, row %(row)d, led further away.")
    elif step.after < step.before:
        effect = gettext("Press %(number)d, at column %(column)d, row %(row)d, led closer.")
    else:
        effect = gettext("Press %(number)d, at column %(column)d, row %(row)d, got no closer.")
    left = ngettext("Now it needs %d move.", "Now it needs %d moves.", step.after) % step.after
    return f"{_about(step, effect)} {left}"


def _about(step: Step, sentence: str) -> str:
    column, row = step.position
    return sentence % {"number": step.number, "column": column, "row": row}
