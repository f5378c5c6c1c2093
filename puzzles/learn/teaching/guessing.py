"""The last lessons: boards with a press on every edge."""

from django.utils.translation import gettext, gettext_lazy

from puzzles.boards import course_examples as boards
from puzzles.learn.clues import Opening
from puzzles.learn.teaching import lines
from puzzles.learn.teaching.script import Answer, Script, answer
from solver.geometry import cells_of

# Translators: An edge is an outermost row or column.
_IN_THE_BAND = gettext_lazy("A guess goes on the edge itself. Pick a highlighted token.")


def _left_black(script: Script, *guess: int) -> Answer:
    """For a guess on the top row that is not the best."""
    row = set(lines.band(script, "top"))
    left = row.intersection(cells_of(script.planned.press(*guess).black))
    return answer(
        # Translators: Ringed tokens have a ring drawn round them.
        gettext("That guess would leave the ringed tokens black. Another does better."),
        *left,
    )


def _guess(script: Script, say: str, *cells: int) -> None:
    row = lines.band(script, "top")
    answers = {
        cell: _left_black(script, cell) for cell in row if cell not in (*cells, *script.marked)
    }
    script.guesses += cells
    script.ask(say, cells, _IN_THE_BAND, answers=answers, band=row)


def one_guess() -> Script:
    script = Script(boards.ONE_GUESS, in_pencil=True)
    script.tell(
        # Translators: Guess is a button. "Has a press": the solution presses one of its tokens.
        gettext(
            "On this board the chase fails from all four edges. So every edge has a press. "
            "Tap Guess, and your next mark is a guess at one of them."
        ),
        gettext("Guess"),
    )
    _guess(
        script,
        # Translators: "Three in a row" is three neighbouring tokens along the edge. The top row is
        # horizontal.
        gettext(
            "A press on an edge flips three in a row there, or two at a corner. "
            "Mark the guess that would leave the top row whitest."
        ),
        3,
    )
    lines.rule_out_rest(script, "top")
    lines.chase(
        script,
        "top",
        # Translators: "Below" is one step down the screen. "End black": once the marks are played.
        gettext(
            "Your guess would make the top row white. Now mark below each highlighted token "
            "that would end black. These marks are blue, since they rest on the guess."
        ),
    )
    # Translators: The last row is the bottom one.
    script.play_marks(gettext("5 marks with the guess, and par is 5. The last row ends white."))
    script.end(
        gettext(
            "When all four edges fail, guess. Start with the press that leaves its edge whitest. "
            "Two often tie. Then chase either in pencil, and if it fails, try the other."
        )
    )
    return script


def dropping_a_line() -> Script:
    script = Script(boards.WRONG_GUESS, in_pencil=True)
    script.tell(gettext("This board needs a guess too. Tap Guess first."), gettext("Guess"))
    _guess(script, gettext("Mark the guess that leaves the top row whitest."), 0)
    lines.rule_out_rest(script, "top")
    lines.chase(
        script,
        "top",
        gettext(
            "Chase from your guess: mark below each highlighted token that would end black. "
            "Keep an eye on the count of marks."
        ),
        lines=[0, 1],
    )
    script.choose(
        gettext(
            "That is 5 marks, and par is 5. But the ringed token would still end black. What now?"
        ),
        {
            # Translators: A button: go on chasing.
            gettext("Chase on"): answer(
                gettext("It would take a sixth mark, so this guess cannot reach par."), 10
            ),
            gettext("Rub out guess"): None,
        },
        clue=[10],
    )
    script.rub_out()
    script.guesses = [1]
    script.ask(
        # Translators: "The 5" is a number written on the board.
        gettext(
            "The blue marks are gone. The 5 by the corner shows that you tried it, and how many "
            "marks it took. Your next mark is a new guess. Which is the next best?"
        ),
        [1],
        _IN_THE_BAND,
        answers={cell: _left_black(script, cell) for cell in (2, 3, 4)}
        | {0: answer(gettext("That guess has just failed. Try its neighbour."))},
        band=lines.band(script, "top"),
    )
    lines.rule_out_rest(script, "top")
    lines.chase(
        script,
        "top",
        # Translators: "Below" is one step down the screen.
        gettext("This guess would make one token of the top row black. Mark below that one."),
    )
    script.play_marks(gettext("5 marks, and this time nothing is left black."))
    script.end(
        gettext(
            "Rub out a guess as soon as it needs more marks than par, or if its last row would "
            "not end white. Good players rub out many."
        )
    )
    return script


def two_guesses() -> Script:
    script = Script(boards.TWO_GUESSES, in_pencil=True)
    row = lines.band(script, "top")
    script.tell(
        # Translators: "Single guess" is a guess of one press. "Five black in a row" is five black
        # tokens side by side.
        gettext(
            "Here every single guess fails, so each edge has two presses or more. The top row "
            "has five black in a row, and two marks can flip all five."
        ),
        gettext("Guess"),
        band=row,
    )
    script.guesses = [0]
    script.ask(
        gettext("Start at the black corner. Which guess flips just two tokens of the top row?"),
        [0],
        gettext("Only a press in a corner flips just two tokens of the row. Mark the ringed one."),
        band=row,
        clue=[0],
    )
    script.tell(
        gettext(
            "Now tap Guess again. A second guess is pink. If it fails, you rub out only the pink "
            "marks, and your first guess stays."
        ),
        gettext("Guess"),
        band=row,
    )
    _guess(script, gettext("Which second guess flips the other three?"), 3)
    lines.rule_out_rest(script, "top")
    lines.chase(
        script,
        "top",
        # Translators: The first three rows from the top. "Below" is one step down the screen.
        gettext(
            "Those two settle the first three rows. Now mark below each highlighted token "
            "that would end black."
        ),
    )
    script.play_marks(gettext("7 marks, and par is 7. The last row ends white."))
    script.end(
        gettext(
            "Try no guess, then one, then two, always the whitest first. A rare board needs "
            "three or more. Mark those after your second guess."
        )
    )
    return script


def symmetry() -> Script:
    script = Script(boards.MIRRORED, in_pencil=True)
    width = script.start.width

    def twin(cell: int) -> int:
        return cell + width - 1 - 2 * (cell % width)

    script.tell(
        # Translators: Directions are as seen on the screen: a board is never mirrored.
        gettext(
            "The left half of this board mirrors the right. So expect the presses to come in "
            "mirrored pairs. You only need to think about one half."
        ),
        band=[cell for cell in range(script.start.geometry.size) if cell < twin(cell)],
    )
    row = lines.band(script, "top")
    pairs = [Opening("top", (cell, twin(cell))) for cell in row[1:-1]]
    script.guesses = [0]
    script.ask(
        # Translators: A token's twin is its mirror image in the other half.
        gettext(
            "The top row has just three pairs to try. Which pair leaves it whitest? "
            "Tap one token, and its twin is marked for you."
        ),
        [(0, twin(0))],
        _IN_THE_BAND,
        answers={pair.guesses[0]: _left_black(script, *pair.guesses) for pair in pairs},
        band=row,
    )
    lines.rule_out_rest(script, "top")
    lines.chase(
        script,
        "top",
        # Translators: The half on the screen's left. "Below" is one step down.
        gettext(
            "Two guesses for the price of one. Now count only the left half of each row, and mark "
            "below each token that would end black."
        ),
        twin=twin,
    )
    script.play_marks(gettext("8 marks for par 8, and you worked out only 4 of them."))
    script.end(
        # Translators: "Corner to corner" is across a diagonal. "Upside down" is after half a turn.
        gettext(
            "A board may also mirror top to bottom or corner to corner, or look the same upside "
            "down. In a game, mark both twins yourself."
        )
    )
    return script
