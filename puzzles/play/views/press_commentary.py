"""Single presses in whole sentences: what each did, and which one lost par."""

from django.utils.translation import gettext, ngettext

from puzzles.play.review import Review, Step


def where_it_left_par(review: Review) -> str:
    """Empty for a solve at par, and for an attempt with no press."""
    if review.departure is None:
        if not (review.steps and review.distances[-1]):
            return ""
        left = review.distances[-1]
        return ngettext(
            "Every press was right, and %(count)s more would have reached par.",
            "Every press was right, and %(count)s more would have reached par.",
            left,
        ) % {"count": left}
    step = review.departure.step
    if step.is_undo:
        return _about(
            step,
            # Translators: "Press 3" is a noun: the third press. Columns count from the screen's
            # left, and rows from the top.
            gettext(
                "Press %(number)d, at column %(column)d, row %(row)d, took back a right press."
            ),
        )
    return _about(
        step,
        # Translators: The press departed from the shortest solution. "Press 3" is the third press.
        gettext("Press %(number)d, at column %(column)d, row %(row)d, left the way to par."),
    )


def captions(review: Review) -> list[str]:
    """The start, then each press."""
    start = ngettext(
        "At the start the board needed %(count)s move.",
        "At the start the board needed %(count)s moves.",
        review.distances[0],
    )
    return [start % {"count": review.distances[0]}, *map(_caption, review.steps)]


def _caption(step: Step) -> str:
    if not step.after:
        return _about(
            step,
            # Translators: "Press 3" is a noun: the third press.
            gettext("Press %(number)d, at column %(column)d, row %(row)d, solved it."),
        )
    if step.is_undo:
        # Translators: "Press 3" is a noun: the third press.
        effect = gettext("Press %(number)d, at column %(column)d, row %(row)d, was an undo.")
    elif step.led_away:
        # Translators: "Press 3" is a noun: the third press.
        effect = gettext("Press %(number)d, at column %(column)d, row %(row)d, led further away.")
    elif step.after < step.before:
        # Translators: "Press 3" is a noun: the third press.
        effect = gettext("Press %(number)d, at column %(column)d, row %(row)d, led closer.")
    else:
        # Translators: "Press 3" is a noun: the third press.
        effect = gettext("Press %(number)d, at column %(column)d, row %(row)d, got no closer.")
    left = ngettext("Now it needs %(count)s move.", "Now it needs %(count)s moves.", step.after) % {
        "count": step.after
    }
    return f"{_about(step, effect)} {left}"


def _about(step: Step, sentence: str) -> str:
    column, row = step.position
    return sentence % {"number": step.number, "column": column, "row": row}
