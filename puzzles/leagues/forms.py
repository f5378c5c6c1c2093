from django import forms

from puzzles.models.league import MAX_NAME_LENGTH, League


class LeagueNameForm(forms.Form):
    name = forms.CharField(
        label="League name",
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )


class NewLeagueForm(LeagueNameForm):
    season = forms.ChoiceField(
        label="Seasons",
        choices=[
            (League.Season.WEEK, "Weekly: the best five days count"),
            (League.Season.MONTH, "Monthly: every day counts"),
        ],
        help_text="This cannot be changed later.",
    )
    weekdays_only = forms.BooleanField(label="Count weekdays only", required=False)


class WebhookForm(forms.Form):
    # This widget never writes a value back into the page.
    address = forms.CharField(
        label="Webhook address",
        widget=forms.PasswordInput(
            {"type": "text", "inputmode": "url", "autocomplete": "off", "spellcheck": "false"}
        ),
        help_text="It is kept secret, and never shown again.",
    )
