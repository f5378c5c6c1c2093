"""What a person needs to do to reach par, from the simplest way to the hardest."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Technique:
    name: str
    label: str
    description: str


TECHNIQUES = {
    technique.name: technique
    for technique in (
        Technique("crosses", "Crosses", "Press the middle of each whole cross that you can see."),
        Technique(
            "chase",
            "Chase",
            "Leave one edge unpressed. Then chase the black tokens away from it, row by row.",
        ),
        Technique(
            "one-guess",
            "One guess",
            "Guess one press on an edge. Then chase the black tokens away.",
        ),
        Technique(
            "two-guesses",
            "Two guesses",
            "Guess two presses on an edge. Then chase the black tokens away.",
        ),
        Technique(
            "deep",
            "Deep",
            "Guess three or more presses on an edge. Then chase the black tokens away.",
        ),
    )
}

SYMMETRY = Technique("symmetry", "Symmetry", "Solve one half of the board, and copy it.")
"""A theme, which can go with any technique."""


def technique_of(guesses: int) -> str:
    """The technique of a chase that starts with so many presses on its edge."""
    return ("chase", "one-guess", "two-guesses", "deep")[min(guesses, 3)]
