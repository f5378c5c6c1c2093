"""The middle lessons: once an edge is settled, every other press is forced."""

from django.utils.translation import get_language_bidi, gettext, ngettext, pgettext

from puzzles.boards import course_examples as boards
from puzzles.learn import clues
from puzzles.learn.teaching import lines
from puzzles.learn.teaching.script import Answer, Script, answer
from solver.coach import follow
from solver.geometry import cells_of
from solver.sure_method import sure_step


def chase() -> Script:
    script = Script(boards.FROM_THE_TOP)
    lines.rule_out_rest(script, "top")
    lines.chase(
        script,
        "top",
        # Translators: A row is a horizontal line of tokens. "From below" is by pressing the next
        # token down the screen. "Has no presses": the solution presses none of its tokens.
        gettext(
            "Too tangled? Suppose the top row has no presses (×). Then its black tokens can only "
            "be flipped from below. Press below each one."
        ),
        gettext(
            "The top row is white, and must stay so. So the next row can only be flipped from "
            "below, too. Press below its black token."
        ),
        gettext(
            "This is chasing: you move down row by row, and there is nothing to choose. Keep going."
        ),
        gettext("Once more, and watch the last row."),
    )
    script.tell(
        # Translators: The last row is the bottom one. It turned white.
        gettext("The last row cleared itself, and that is par. You never had to choose a press.")
    )
    script.begin(boards.FROM_THE_LEFT)
    lines.rule_out_rest(script, "left")
    lines.chase(
        script,
        "left",
        # Translators: An edge is an outermost row or column. Directions are as seen on the screen:
        # a board is never mirrored.
        gettext(
            "Any edge can start a chase. Here the left column has no presses. "
            "Press to the right of its black token."
        ),
    )
    script.end(
        gettext("Par again. Find an edge with no presses, and the chase finds all the rest.")
    )
    return script


def pencil() -> Script:
    script = Script(boards.IN_PENCIL)
    script.tell(
        # Translators: "The daily" is the daily puzzle.
        gettext(
            "On the daily every press counts, even one that you undo. Pencil marks are free. "
            "So chase in pencil, and press only when you know it works."
        ),
        gettext("Pencil"),
    )
    script.in_pencil = True
    lines.rule_out_rest(script, "top")
    lines.chase(
        script,
        "top",
        # Translators: "Its black token" is the top row's. "Below" is one step down the screen.
        gettext(
            "Now a tap leaves a mark. Each red × means “not this one”: the top row has no "
            "presses. Mark below its black token."
        ),
        lines=[0],
    )
    for token, say in (
        (
            7,
            # Translators: The ringed token has a ring drawn round it. "Beside" is to its left or
            # right. "End" is its colour once the marks are played.
            gettext(
                "A mark will flip its neighbours, but not yet. So you count. The ringed token is "
                "black, with one mark beside it. How will it end?"
            ),
        ),
        (8, gettext("Yes, white. A mark will flip its own token, too. How will this one end?")),
        # Translators: "Right" means correct, and is no direction.
        (9, gettext("Right. This one is white, with one mark beside it. How will it end?")),
    ):
        _how_it_ends(script, token, say)
    lines.chase(
        script,
        "top",
        gettext(
            "Yes, black. One more highlighted token would end black, as no mark reaches it. "
            "Mark below both."
        ),
        # Translators: "Beside" is to its left or right, and "above" is one step up the screen.
        gettext(
            "Next row. For each token, count the marks on it, beside it and above it. "
            "Two marks cancel. Would any end black?"
        ),
        lines=[1, 2, 3],
        every_line=True,
    )
    script.play_marks(
        gettext(
            "Check the last row the same way: it all ends white. You have 4 marks, and par is 4. "
            "Now it is safe to press."
        ),
        band=lines.band(script, "top", -1),
    )
    script.end(
        # Translators: Preview is a button.
        gettext(
            "Par, with no risk. In the drills, Preview can show what your marks would do. "
            "On the daily it costs your rank, so practise counting."
        )
    )
    return script


def _how_it_ends(script: Script, token: int, say: str) -> None:
    ends_black = script.planned.black >> token & 1
    why = lines.counted(script, token)
    choices = {
        # Translators: A button: the token will be white once the marks are played.
        gettext("Ends white"): why if ends_black else None,
        # Translators: A button: the token will be black once the marks are played.
        gettext("Ends black"): None if ends_black else why,
    }
    script.choose(say, choices, clue=[token], band=lines.band(script, "top", 1))


def choosing_the_edge() -> Script:
    script = Script(boards.WHITEST_EDGE, in_pencil=True)
    _pick_edge(
        script,
        # Translators: An edge is an outermost row or column.
        gettext(
            "Nobody tells you which edge has no presses. But a press on an edge tends to blacken "
            "it. Which edge has the fewest black tokens?"
        ),
        "right",
    )
    lines.chase(
        script,
        "right",
        # Translators: The column on the screen's right has just one black token. Mark on the
        # screen's left of that token.
        gettext(
            "The right column, with just one. Chase from it: mark to the left of its black token."
        ),
        every_line=True,
    )
    script.play_marks(
        # Translators: The column on the screen's left.
        gettext("4 marks, par 4, and the left column ends white. The whitest edge worked.")
    )
    script.tell(
        gettext("Par. The whitest edge is the best bet, though not a sure one."),
        # Translators: A button: see a board where the whitest edge does not work.
        gettext("See it fail"),
    )
    script.begin(boards.SECOND_EDGE)
    script.in_pencil = True
    lines.rule_out_rest(script, "top")
    script.guesses = [*script.ruled_out]
    script.tell(
        # Translators: Guess is a button.
        gettext(
            "Here the top row is whitest, so guess that it has no presses. In a game, tap Guess "
            "and drag along the row. The marks that follow are blue."
        ),
        pgettext("button: start to chase", "Chase"),
    )
    script.marked = list(follow(script.start, "top").presses)
    script.tell(
        gettext(
            "This chase takes 7 marks, and par is 5. So the top row has a press after all. "
            "Nothing is lost."
        ),
        gettext("Rub out guess"),
    )
    script.rub_out()
    _pick_edge(
        script,
        # Translators: "×7" is written on the board, so keep it as it is.
        gettext("The note ×7 reminds you that the top row failed. Which edge is the next whitest?"),
        "left",
        failed="top",
    )
    script.marked = list(follow(script.start, "left").presses)
    # Translators: The chase starts at the screen's left.
    script.play_marks(gettext("From the left, the chase takes 5 marks. That matches par."))
    script.end(
        gettext(
            "Try the edges in pencil, whitest first. If two tie, try each in turn. "
            "Play your marks only when a chase works."
        )
    )
    return script


def _pick_edge(script: Script, say: str, right: str, failed: str = "") -> None:
    def wrong(side: str) -> Answer:
        black = cells_of(script.start.black & clues.edge(script.start.geometry, side))
        if side == failed:
            return answer(gettext("That edge has just failed. Pick the whitest of the others."))
        say = ngettext(
            "That edge has %(count)s black token. Another has fewer.",
            "That edge has %(count)s black tokens. Another has fewer.",
            len(black),
        )
        return answer(say % {"count": len(black)}, *black)

    labels = {
        "left": pgettext("an edge of the board, as seen on the screen", "Left"),
        "top": pgettext("an edge of the board, as seen on the screen", "Top"),
        "bottom": pgettext("an edge of the board, as seen on the screen", "Bottom"),
        "right": pgettext("an edge of the board, as seen on the screen", "Right"),
    }
    # Left stands at the left, even where a row of buttons begins at the right.
    sides = reversed(labels) if get_language_bidi() else labels
    script.choose(say, {labels[side]: None if side == right else wrong(side) for side in sides})
    lines.rule_out_rest(script, right)


def sure_method() -> Script:
    script = Script(boards.TO_FIX)
    lines.chase(
        script,
        "top",
        gettext(
            "Lost, with a streak to keep? This way always finishes, though seldom at par. "
            "Chase down from the top, with real presses."
        ),
    )
    fix = sure_step(script.planned)
    script.ask(
        # Translators: The last row is the bottom one. Columns are counted from the screen's left,
        # in every language.
        gettext(
            "A table fixes the last row. Here one rule applies: if column 3 is black, press "
            "columns 2 and 3 of the top row. Black tokens with no rule come right by themselves."
        ),
        fix.cells,
        # Translators: Counted from the screen's left, in every language.
        gettext("Press the second and the third token of the top row."),
        clue=[22],
        band=lines.band(script, "top"),
    )
    lines.chase(script, "top", gettext("It looks worse, but it is not. Chase down once more."))
    script.end(
        # Translators: Hint and “I’m lost” are buttons.
        gettext(
            "Solved. Each size has its own table, which the drills show. In any game, Hint and "
            "then “I’m lost” gives it. That costs the day’s rank, but keeps your streak."
        )
    )
    return script
