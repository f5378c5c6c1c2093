"""The course: its tracks, their lessons in order, and the steps that finish each."""

from dataclasses import dataclass

from django.urls import reverse

# A lesson's steps are numbered: its teaching, then each of its drills.
TEACHING = 0
DRILLS = 3


@dataclass(frozen=True)
class Lesson:
    # Stored in players' progress, so it never changes.
    slug: str
    title: str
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
    title: str
    blurb: str
    lessons: tuple[Lesson, ...]


TO_PAR = Track(
    "Reach par",
    "How to find the shortest solution, one idea at a time.",
    (
        Lesson("crosses", "Crosses", DRILLS),
        Lesson("false-crosses", "False crosses", DRILLS),
        Lesson("corners", "Corners", DRILLS),
        Lesson("chase", "Chasing from any edge", DRILLS),
        Lesson("pencil", "Chasing in pencil", DRILLS),
        Lesson("choosing-the-edge", "Choosing the edge", DRILLS),
        Lesson("one-guess", "One guess", DRILLS),
        Lesson("dropping-a-line", "When a guess fails", DRILLS),
        Lesson("two-guesses", "Two guesses", DRILLS),
        Lesson("symmetry", "Symmetry", DRILLS),
        Lesson("twists", "Holes, wrap and flip patterns", DRILLS),
        Lesson("sure-method", "The sure method", DRILLS),
    ),
)
WHY = Track(
    "Why it works",
    "How par is proven, and why most boards cannot be solved at all.",
    (
        Lesson("order", "Order does not matter"),
        Lesson("twice", "Pressing twice cancels"),
        Lesson("overlap", "Crosses hide each other"),
        Lesson("chasing-rows", "Chasing rows"),
        Lesson("quiet", "Quiet patterns"),
        Lesson("shorten", "From any solution to par"),
        Lesson("witness", "A board that cannot be solved"),
        Lesson("sieve", "Why most 4×4 boards cannot be solved"),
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
