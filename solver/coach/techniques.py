"""What a person needs to do to reach par, from the simplest way to the hardest."""

from dataclasses import dataclass

from solver.wording import gettext as _
from solver.wording import pgettext


@dataclass(frozen=True)
class Technique:
    name: str
    label: str
    description: str


TECHNIQUES = {
    technique.name: technique
    for technique in (
        Technique(
            "crosses",
            pgettext("technique", "Crosses"),
            _("Press the middle of each whole cross that you can see."),
        ),
        Technique(
            "chase",
            pgettext("technique", "Chase"),
            _("Leave one edge unpressed. Then chase the black tokens away from it, row by row."),
        ),
        Technique(
            "one-guess",
            pgettext("technique", "One guess"),
            _("Guess one press on an edge. Then chase the black tokens away."),
        ),
        Technique(
            "two-guesses",
            pgettext("technique", "Two guesses"),
            _("Guess two presses on an edge. Then chase the black tokens away."),
        ),
        Technique(
            "deep",
            pgettext("technique", "Deep"),
            _("Guess three or more presses on an edge. Then chase the black tokens away."),
        ),
    )
}

SYMMETRY = Technique(
    "symmetry", pgettext("technique", "Symmetry"), _("Solve one half of the board, and copy it.")
)
"""A theme, which can go with any technique."""


def technique_of(guesses: int) -> str:
    """The technique of a chase that starts with so many presses on its edge."""
    return ("chase", "one-guess", "two-guesses", "deep")[min(guesses, 3)]
