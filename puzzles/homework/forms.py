from collections.abc import Sequence
from datetime import date, datetime
from typing import Any
from uuid import uuid4

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from puzzles.homework import contents
from puzzles.homework.assignments import Details
from puzzles.homework.contents import Contents
from puzzles.learn.course import LESSONS
from puzzles.models.assignments import MAX_TITLE_LENGTH
from puzzles.models.league import Membership
from puzzles.models.packs import Pack


class DetailsForm(forms.Form):
    """What can be changed later. The forms that set homework add what it holds."""

    title = forms.CharField(
        label=_("Title"), max_length=MAX_TITLE_LENGTH, widget=forms.TextInput({"dir": "auto"})
    )
    due = forms.DateField(
        label=_("Due date (optional)"),
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        help_text=_("Work that is finished after this day is kept, and marked late."),
    )
    allows_help = forms.BooleanField(
        label=_("Allow help"),
        required=False,
        initial=True,
        help_text=_(
            "Without help, a pupil gets no hint or solution for a board until they solve it in "
            "the fewest moves. You can change this at any time."
        ),
    )
    who = forms.ChoiceField(
        choices=[("all", _("The whole class")), ("some", _("Only the pupils that I choose"))],
        initial="all",
        widget=forms.RadioSelect,
    )
    pupils = forms.TypedMultipleChoiceField(
        coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(
        self, data: Any, members: Sequence[Membership], today: date, **initial: Any
    ) -> None:
        super().__init__(data, initial=initial)
        self.today = today
        self.offer("pupils", [(member.player_id, str(member.player)) for member in members])

    def offer(self, field: str, choices: Sequence[tuple[Any, Any]]) -> None:
        self.fields[field].choices = choices  # type: ignore[attr-defined]

    def clean_due(self) -> date | None:
        due: date | None = self.cleaned_data["due"]
        if due and due < self.today and due != self.initial.get("due"):
            raise forms.ValidationError(gettext("That day has passed."))
        return due

    def details(self) -> Details:
        given = self.cleaned_data
        pupils = given["pupils"] if given["who"] == "some" else None
        return Details(given["title"], given["due"], given["allows_help"], pupils)


class NewForm(DetailsForm):
    # It names the assignment, so that a form which is sent twice sets it once.
    key = forms.UUIDField(initial=uuid4, widget=forms.HiddenInput)

    def contents(self, now: datetime) -> Contents:
        raise NotImplementedError


class FreshForm(NewForm):
    count = forms.IntegerField(
        label=_("How many boards"), min_value=1, max_value=contents.MAX_FRESH, initial=5
    )
    difficulty = forms.ChoiceField(
        label=_("Difficulty"),
        choices=[
            ("easy", _("Easy")),
            ("medium", _("Medium")),
            ("hard", _("Hard")),
            ("expert", _("Expert")),
            ("rising", _("From easy to hard")),
        ],
    )

    def contents(self, now: datetime) -> Contents:
        return contents.fresh(self.cleaned_data["count"], self.cleaned_data["difficulty"], now)


class LessonsForm(NewForm):
    lessons = forms.MultipleChoiceField(
        choices=[(slug, lesson.title) for slug, lesson in LESSONS.items()],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def contents(self, now: datetime) -> Contents:
        return contents.lessons(self.cleaned_data["lessons"])


class PackForm(NewForm):
    numbers = forms.TypedMultipleChoiceField(
        coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, *args: Any, pack: Pack, count: int) -> None:
        super().__init__(*args, title=pack.title)
        self.pack = pack
        self.offer("numbers", [(number, number) for number in range(1, count + 1)])

    def contents(self, now: datetime) -> Contents:
        return contents.from_pack(self.pack.slug, self.cleaned_data["numbers"] or None)
