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
        Technique("chase", "Chase", "Find an edge that needs no presses, and chase from it."),
        Technique("one-guess", "One guess", "Try one press on an edge, then chase from it."),
        Technique("two-guesses", "Two guesses", "Try two presses on an edge, then chase from it."),
        Technique("deep", "Deep", "Try three or more presses on an edge, then chase from it."),
    )
}

SYMMETRY = Technique("symmetry", "Symmetry", "Solve one half of the board, and copy it.")
"""A theme, which can go with any technique."""


def technique_of(guesses: int) -> str:
    """The technique of a chase that starts with so many presses on its edge."""
    return ("chase", "one-guess", "two-guesses", "deep")[min(guesses, 3)]
