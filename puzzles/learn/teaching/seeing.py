"""The first lessons: presses that can be seen."""

from django.utils.translation import gettext, gettext_lazy

from puzzles.boards import course_examples as boards
from puzzles.learn.teaching.script import Script, answer

# Translators: A cross is the + of five tokens that one press flips.
_MIDDLE = gettext_lazy(
    "That is not the middle of a cross. Find a black token with black on every side."
)
# Translators: The ringed token has a ring round it. A tip is the end of an arm of a cross. "Below"
# is down the screen.
_TIP = gettext_lazy(
    "Not there. The ringed token is the tip of a cross. Its middle is one step below."
)


def crosses() -> Script:
    script = Script(boards.TWO_CROSSES)
    script.ask(
        # Translators: "On gold" is on a gold square.
        gettext(
            "Make every token white. A press flips a token and its four neighbours: a cross. "
            "Press the token on gold."
        ),
        [6],
        gettext("Press the token on gold, in the middle of its cross."),
        suggested=[6],
    )
    script.ask(
        gettext("All five flipped to white. Now find the middle of the other cross."), [18], _MIDDLE
    )
    script.tell(
        gettext("All white in 2 moves. That is par: the fewest moves that can solve this board.")
    )
    script.begin(boards.EDGE_CROSSES)
    script.ask(
        # Translators: T is the shape of the letter. To clear it is to make it white.
        gettext("At an edge a cross loses an arm, and looks like a T. Clear the T at the top."),
        [2],
        # Translators: The bar is the horizontal stroke of the T.
        gettext("Press the middle of the T’s bar, in the top row."),
        # Translators: The foot is the lowest token of the T. "Its middle" is the T's.
        answers={7: answer(gettext("That is the T’s foot. Its middle is in the top row."), 2)},
        band=[1, 2, 3, 7],
    )
    script.ask(
        # Translators: "Left" means remaining.
        gettext("Par is 3, so two crosses are left. Press them in any order."),
        [16, 19],
        _MIDDLE,
    )
    script.end(
        gettext(
            "Par again. Every board is crosses laid on a white one, and your job is to find them."
        )
    )
    return script


def false_crosses() -> Script:
    script = Script(boards.FALSE_CROSS)
    script.ask(
        gettext(
            "The highlighted tokens look like a perfect cross. Press its middle, and see what is "
            "left."
        ),
        [14],
        gettext("Try the middle of the highlighted cross first. It costs nothing here."),
        band=[8, 13, 14, 15, 20],
    )
    script.tell(
        # Translators: The press left scattered black tokens.
        gettext(
            "Scraps. The board needed 3 presses, and now it needs 4. That cross was false: "
            "its tokens belong to three other crosses."
        ),
        # Translators: A button that undoes the press.
        gettext("Take it back"),
    )
    script.begin(boards.FALSE_CROSS)
    script.ask(
        gettext(
            "Middles can fool you, so start outside. The ringed token sticks out at the top. "
            "It is the tip of a real cross. Press that cross’s middle."
        ),
        [7],
        _TIP,
        answers={
            14: answer(gettext("That is the false cross again. Press below the ringed tip."), 1)
        },
        clue=[1],
    )
    script.ask(
        # Translators: "Below it" is the next token down the screen.
        gettext("The false cross has gone. Find the topmost black token now, and press below it."),
        [15],
        gettext("Not there. Look for the highest black token, and press one step below it."),
        answers={9: answer(_TIP, 9)},
    )
    # Translators: "Left" means remaining.
    script.ask(gettext("One cross is left, and it is a true one. Press its middle."), [26], _MIDDLE)
    script.end(
        # Translators: "Par." says that the board was solved at par. "Inwards" is away from the
        # edge.
        gettext("Par. Work from the outside in: find a tip, and press one step inwards from it.")
    )
    return script


def corners() -> Script:
    script = Script(boards.TWO_CORNERS)
    script.ask(
        gettext(
            "Only the three highlighted tokens can flip this corner. It is black, so one of them "
            "is needed. Which one flips no white token?"
        ),
        [0],
        gettext("That press does not reach the corner. Pick one of the highlighted three."),
        answers={
            1: answer(gettext("That would make the two ringed tokens black. Try another."), 2, 6),
            5: answer(gettext("That would make the two ringed tokens black. Try another."), 6, 10),
        },
        band=[0, 1, 5],
    )
    script.ask(
        gettext(
            "In a corner a cross is just three tokens. Now the other black corner. "
            "Which of its three presses fits best?"
        ),
        [21],
        gettext("That press does not reach the corner. Pick one of the highlighted three."),
        answers={
            15: answer(
                gettext("That would make the two ringed tokens black. Try another."), 10, 15
            ),
            20: answer(
                # Translators: "Close" means nearly right.
                gettext("Close, but the corner itself would make the ringed token black."),
                15,
            ),
            22: answer(gettext("That T is a false one, and it would leave the corner black."), 20),
        },
        band=[15, 20, 21],
    )
    script.ask(gettext("With the corners settled, the last cross is plain to see."), [18], _MIDDLE)
    script.end(
        gettext(
            "Par. A black corner leaves just three choices. The one that flips the fewest white "
            "tokens is the best bet."
        )
    )
    return script
