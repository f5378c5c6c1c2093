"""The last lessons: boards with a press on every edge."""

from django.utils.translation import gettext

from puzzles.boards import course_examples as boards
from puzzles.learn.clues import Opening
from puzzles.learn.teaching import lines
from puzzles.learn.teaching.script import Answer, Script, answer
from solver.geometry import cells_of

_IN_THE_BAND = "A guess goes on the edge itself. Pick a token in the band."


def _left_black(script: Script, *guess: int) -> Answer:
    """For a guess on the top row that is not the best."""
    row = set(lines.band(script, "top"))
    left = row.intersection(cells_of(script.planned.press(*guess).black))
    return answer("That guess would leave the ringed tokens black. Another does better.", *left)


def _guess(script: Script, say: str, *cells: int) -> None:
    row = lines.band(script, "top")
    answers = {cell: _left_black(script, cell) for cell in row if cell not in cells}
    script.ask(say, cells, _IN_THE_BAND, answers=answers, band=row)


def one_guess() -> Script:
    script = Script(boards.ONE_GUESS, in_pencil=True)
    script.tell(
        "On this board the chase fails from all four edges. So every edge has a press. "
        "Guess just one of them, and the chase works again."
    )
    _guess(
        script,
        "A press on an edge turns three in a row there, or two at a corner. "
        "Mark the guess that would leave the top row whitest.",
        3,
    )
    lines.rule_out_rest(script, "top")
    lines.chase(
        script,
        "top",
        "Your guess whitens the whole top row. Now chase as usual: mark below each token in the "
        "band that would end black. Count the guess, too.",
    )
    script.play_marks("5 marks with the guess, and par is 5. The last row ends white.")
    script.end(
        gettext(
            "When all four edges fail, guess. Start with the press that leaves its edge whitest. "
            "Two often tie. Then chase either in pencil, and if it fails, try the other."
        )
    )
    return script


def dropping_a_line() -> Script:
    script = Script(boards.WRONG_GUESS, in_pencil=True)
    _guess(script, "This board needs a guess too. Mark the one that leaves the top row whitest.", 0)
    lines.rule_out_rest(script, "top")
    lines.chase(
        script,
        "top",
        "A guess and its chase make a line. Follow it: mark below each token in the band that "
        "would end black. Keep an eye on Marked.",
        lines=[0, 1],
    )
    script.choose(
        "That is 5 marks, and par is 5. But the ringed token would still end black. What now?",
        {
            "Chase on": answer("It would take a sixth mark, so this line can never be par.", 10),
            "Drop the line": None,
        },
        clue=[10],
    )
    script.begin(boards.WRONG_GUESS)
    script.ruled_out = [0]
    script.ask(
        "Cleared, at no cost, and you saved counting three rows. The corner was wrong. "
        "Which guess is the next best?",
        [1],
        _IN_THE_BAND,
        answers={cell: _left_black(script, cell) for cell in (2, 3, 4)}
        | {0: answer("That guess has just failed. Try its neighbour.")},
        band=lines.band(script, "top"),
    )
    lines.rule_out_rest(script, "top")
    lines.chase(
        script, "top", "This guess would turn one token of the top row black. Mark below that one."
    )
    script.play_marks("5 marks, and this time nothing is left black.")
    script.end(
        "Drop a line as soon as it needs more marks than par, or if its last row would not end "
        "white. Good players drop many."
    )
    return script


def two_guesses() -> Script:
    script = Script(boards.TWO_GUESSES, in_pencil=True)
    row = lines.band(script, "top")
    script.ask(
        "Here every single guess fails, so each edge has two presses or more. The top row has "
        "five black in a row. Which two marks would whiten all five?",
        [0, 3],
        _IN_THE_BAND,
        answers={
            0: answer("The corner takes two. Which mark takes the other three?", 2, 3, 4),
            3: answer("That takes three. Which mark takes the other two?", 0, 1),
            1: answer("That would leave these two, and no one mark turns just them.", 3, 4),
            2: answer("That would leave these two, too far apart for one mark.", 0, 4),
            4: answer("That would turn the ringed corner black.", 5),
            5: answer("That would turn the ringed corner black.", 5),
        },
        band=row,
    )
    lines.rule_out_rest(script, "top")
    lines.chase(
        script,
        "top",
        "Those two settle the first three rows. Chase on from the band: mark below each token "
        "that would end black.",
    )
    script.play_marks("7 marks, and par is 7. The last row ends white.")
    script.end(
        "Try no guess, then one, then two, always the whitest first. A rare deep board needs "
        "three or more, found in the same way."
    )
    return script


def symmetry() -> Script:
    script = Script(boards.MIRRORED, in_pencil=True)
    width = script.start.width

    def twin(cell: int) -> int:
        return cell + width - 1 - 2 * (cell % width)

    script.tell(
        "The left half of this board mirrors the right. So expect the presses to come in "
        "mirrored pairs. You only need to think about one half.",
        band=[cell for cell in range(script.start.geometry.size) if cell < twin(cell)],
    )
    row = lines.band(script, "top")
    pairs = [Opening("top", (cell, twin(cell))) for cell in row[1:-1]]
    script.ask(
        "The top row has just three pairs to try. Which pair leaves it whitest? "
        "Tap one token, and its twin is marked for you.",
        [(0, twin(0))],
        _IN_THE_BAND,
        answers={pair.guesses[0]: _left_black(script, *pair.guesses) for pair in pairs},
        band=row,
    )
    lines.rule_out_rest(script, "top")
    lines.chase(
        script,
        "top",
        "Two guesses for the price of one. Now count only the left half of the band, and mark "
        "below each token that would end black.",
        twin=twin,
    )
    script.play_marks("8 marks for par 8, and you worked out only 4 of them.")
    script.end(
        "A board may also mirror top to bottom or corner to corner, or look the same upside "
        "down. In a game, mark both twins yourself."
    )
    return script
