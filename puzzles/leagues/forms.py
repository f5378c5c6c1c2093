from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from puzzles.models.league import MAX_NAME_LENGTH, League

_NAME_LABELS = {
    League.Kind.LEAGUE.value: _("League name"),
    League.Kind.CUP.value: _("Cup name"),
    League.Kind.CLASS.value: _("Class name"),
}


_LANGUAGE_HELP = _("Posts to a chat are written in it.")
_CLASS_LANGUAGE_HELP = _(
    "It is for your pupils’ pages, their cards and worksheets, and posts to a chat."
)


class LanguageForm(forms.Form):
    kind: str = League.Kind.LEAGUE
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[("", _("No language set")), *settings.LANGUAGES],
        initial=get_language,
        required=False,
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        is_class = self.initial.get("kind", self.kind) == League.Kind.CLASS
        self.fields["language"].help_text = _CLASS_LANGUAGE_HELP if is_class else _LANGUAGE_HELP


class LeagueNameForm(forms.Form):
    kind: str = League.Kind.LEAGUE
    name = forms.CharField(
        max_length=MAX_NAME_LENGTH, widget=forms.TextInput({"autocomplete": "off", "dir": "auto"})
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["name"].label = _NAME_LABELS[self.initial.get("kind", self.kind)]


class CupDatesForm(forms.Form):
    starts_on = forms.DateField(
        label=_("First day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    ends_on = forms.DateField(
        label=_("Last day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )


class WeekdaysForm(forms.Form):
    weekdays_only = forms.BooleanField(label=_("Count weekdays only"), required=False)


class CupDaysForm(WeekdaysForm, CupDatesForm):
    pass


class NextCupForm(CupDatesForm, LeagueNameForm):
    kind = League.Kind.CUP


class FoundingForm(WeekdaysForm, LanguageForm, LeagueNameForm):
    """Its cleaned data, with `kind`, is a `founding.Plan`."""

    teams = forms.CharField(
        label=_("Teams, if you want any"),
        required=False,
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
        help_text=_("Put each team’s name on its own line. You can add teams later."),
    )
    needs_approval = forms.BooleanField(label=_("Approve each person who joins"), required=False)
    field_order = ["name", "season", "starts_on", "ends_on", "teams", "language"]

    def clean_teams(self) -> list[str]:
        return [line for line in self.cleaned_data["teams"].splitlines() if line.strip()]


class NewLeagueForm(FoundingForm):
    season = forms.ChoiceField(
        label=_("Seasons"),
        choices=[
            (League.Season.WEEK, _("Weekly: the best five days count")),
            (League.Season.MONTH, _("Monthly: every day counts")),
        ],
        help_text=_("This cannot be changed later."),
    )


class NewCupForm(FoundingForm, CupDatesForm):
    kind = League.Kind.CUP


class NewClassForm(FoundingForm):
    kind = League.Kind.CLASS
    needs_approval = None  # type: ignore[assignment]
    hides_table = forms.BooleanField(label=_("Show the tables only to teachers"), required=False)


FOUNDING_FORMS: dict[str, type[FoundingForm]] = {
    form.kind: form for form in (NewLeagueForm, NewCupForm, NewClassForm)
}


class WebhookForm(forms.Form):
    # This widget never writes a value back into the page.
    address = forms.CharField(
        label=_("Webhook address"),
        widget=forms.PasswordInput(
            {
                "type": "text",
                "inputmode": "url",
                "autocomplete": "off",
                "spellcheck": "false",
                "dir": "ltr",
            }
        ),
        help_text=_("It is kept secret, and never shown again."),
    )
