"""The course: its tracks, their lessons in order, and the steps that finish each."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

# A lesson's steps are numbered: its teaching, then each of its drills.
TEACHING = 0
DRILLS = 3


@dataclass(frozen=True)
class Lesson:
    # Stored in players' progress, so it never changes.
    slug: str
    title: StrOrPromise
    drills: int = 0

    @property
    def url(self) -> str:
        return reverse("lesson", args=[self.slug])

    @property
    def steps(self) -> range:
        return range(self.drills + 1)

    @property
    def needed(self) -> set[int]:
        """Someone who knows the idea may go straight to the drills."""
        return set(self.steps[1:]) or {TEACHING}


@dataclass(frozen=True)
class Track:
    title: StrOrPromise
    blurb: StrOrPromise
    lessons: tuple[Lesson, ...]


TO_PAR = Track(
    # Translators: The title of the first half of the course.
    gettext_lazy("Reach par"),
    gettext_lazy("How to find the shortest solution, one idea at a time."),
    (
        # Translators: A lesson. A cross is the + of five tokens that one press flips.
        Lesson("crosses", gettext_lazy("Crosses"), DRILLS),
        # Translators: A lesson on tokens that look like a cross, but come from other presses.
        Lesson("false-crosses", gettext_lazy("False crosses"), DRILLS),
        Lesson("corners", gettext_lazy("Corners"), DRILLS),
        # Translators: A lesson. To chase is to clear the board line by line. An edge is an
        # outermost row or column.
        Lesson("chase", gettext_lazy("Chasing from any edge"), DRILLS),
        # Translators: A lesson on planning a chase with pencil marks.
        Lesson("pencil", gettext_lazy("Chasing in pencil"), DRILLS),
        Lesson("choosing-the-edge", gettext_lazy("Choosing the edge"), DRILLS),
        Lesson("one-guess", gettext_lazy("One guess"), DRILLS),
        Lesson("dropping-a-line", gettext_lazy("When a guess fails"), DRILLS),
        Lesson("two-guesses", gettext_lazy("Two guesses"), DRILLS),
        Lesson("symmetry", gettext_lazy("Symmetry"), DRILLS),
        # Translators: A lesson. With wrap, opposite edges of the board are joined.
        Lesson("twists", gettext_lazy("Holes, wrap and flip patterns"), DRILLS),
        # Translators: A lesson on a method that always solves the board.
        Lesson("sure-method", gettext_lazy("The sure method"), DRILLS),
    ),
)
WHY = Track(
    gettext_lazy("Why it works"),
    gettext_lazy("How par is proven, and why most boards cannot be solved at all."),
    (
        Lesson("order", gettext_lazy("Order does not matter")),
        Lesson("twice", gettext_lazy("Pressing twice cancels")),
        Lesson("overlap", gettext_lazy("Crosses hide each other")),
        Lesson("chasing-rows", gettext_lazy("Chasing rows")),
        # Translators: A lesson on sets of presses that together change nothing.
        Lesson("quiet", gettext_lazy("Quiet patterns")),
        Lesson("shorten", gettext_lazy("From any solution to par")),
        Lesson("witness", gettext_lazy("A board that cannot be solved")),
        Lesson("sieve", gettext_lazy("Why most 4×4 boards cannot be solved")),
    ),
)
# Enough for any plain board. Players who finished these before "twists" existed keep their credit.
METHOD = tuple(lesson for lesson in TO_PAR.lessons if lesson.slug != "twists")
TRACKS = (TO_PAR, WHY)
LESSONS = {lesson.slug: lesson for track in TRACKS for lesson in track.lessons}

# Techniques that are taught in a lesson of another name.
TAUGHT_IN = {"deep": "two-guesses"}

# The second track by the names that 1.0.0 gave to its anchors and to progress in the browser.
FIRST_NAMES = {
    "chase" if lesson.slug == "chasing-rows" else lesson.slug: lesson for lesson in WHY.lessons
}


def track_of(lesson: Lesson) -> Track:
    return next(track for track in TRACKS if lesson in track.lessons)


def after(lesson: Lesson) -> Lesson | None:
    """The next lesson of the same track."""
    lessons = track_of(lesson).lessons
    return next(iter(lessons[lessons.index(lesson) + 1 :]), None)
