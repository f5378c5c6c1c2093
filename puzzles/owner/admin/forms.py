from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import EmailValidator, URLValidator

from puzzles.core.errors import Invalid
from puzzles.core.labels import clean_label
from puzzles.models.abuse import BlockedWords
from puzzles.models.league import new_invite_code
from puzzles.models.site import MAX_PAGE_LENGTH, SiteDetails, SitePage
from puzzles.owner.views import pages
from puzzles.players.spellings import letters_of
from puzzles.web.staff.conflicts import ConflictCheckedForm

MOST_WORDS = 1000
LONGEST_WORD = 40

_DATE = forms.DateInput({"type": "date"}, "%Y-%m-%d")
_TEXT = forms.TextInput({"dir": "auto"})


class DetailsForm(ConflictCheckedForm[SiteDetails]):
    class Meta:
        model = SiteDetails
        fields = (
            "name",
            "tagline",
            "contact",
            "sign_up",
            "is_private",
            "announcement",
            "announced_from",
            "announced_until",
        )
        labels = {"announcement": "Text"}
        help_texts = {
            "name": "In every title and header, in mail and in what players share.",
            "tagline": "On the About page, and under a link to the site in a chat or a search.",
            "contact": "An email address or a web address. The footer links to it.",
            "sign_up": "Whoever has an account, you included, still signs in as before. "
            "A league’s link counts as an invitation.",
            "is_private": "Everyone must sign in, and there are no guests.",
            "announcement": "Plain text. An address becomes a link. Empty it to take it down.",
            "announced_from": "Empty means now.",
            "announced_until": "Empty means no end.",
        }
        widgets = {
            "name": _TEXT,
            "tagline": forms.Textarea({"rows": 3, "dir": "auto"}),
            "announcement": forms.Textarea({"rows": 4, "dir": "auto"}),
            "announced_from": _DATE,
            "announced_until": _DATE,
        }

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        if "=?" in name:
            raise forms.ValidationError("The name cannot contain =?, which is a code in mail.")
        try:
            return clean_label(name, len(name))
        except Invalid as error:
            raise forms.ValidationError(error.detail) from None

    def clean_sign_up(self) -> str:
        choice: str = self.cleaned_data["sign_up"]
        is_new = choice != self.initial["sign_up"]
        if is_new and SiteDetails(sign_up=choice).needs_provider and not settings.OIDC:
            raise forms.ValidationError(
                "This site has no provider. Set TOKENFLIP_OIDC_ISSUER, TOKENFLIP_OIDC_CLIENT_ID "
                "and TOKENFLIP_OIDC_SECRET, and restart it."
            )
        if choice == SiteDetails.SignUp.INVITATION and not self.instance.invite_code:
            self.instance.invite_code = new_invite_code()
        return choice

    def clean_tagline(self) -> str:
        return " ".join(self.cleaned_data["tagline"].split())

    def clean_announcement(self) -> str:
        return " ".join(self.cleaned_data["announcement"].split())

    def clean_contact(self) -> str:
        contact: str = self.cleaned_data["contact"].removeprefix("mailto:")
        message = "Enter an email address, or a web address that begins with https://."
        if "://" in contact:
            URLValidator(["http", "https"], message=message)(contact)
        elif contact:
            EmailValidator(message)(contact)
        return contact


class _MarkdownField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser sends each line break as two characters.
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # No maxlength, with which a browser would cut a long paste short and say nothing.
        return {"rows": 24, "dir": "auto"}


class PageForm(ConflictCheckedForm[SitePage]):
    text = _MarkdownField(
        label="Text, in Markdown",
        required=False,
        max_length=MAX_PAGE_LENGTH,
        widget=forms.Textarea,
        help_text="{site} becomes the site’s name. A paragraph of {stored} alone becomes the "
        "list of what the site stores, which upgrades keep true. "
        "Empty the box to have the standard text.",
    )

    class Meta:
        model = SitePage
        fields = ("text",)

    def __init__(self, *args: Any, instance: SitePage) -> None:
        super().__init__(*args, instance=instance, initial={"text": pages.text_of(instance)})


class BlockedWordsForm(ConflictCheckedForm[BlockedWords]):
    class Meta:
        model = BlockedWords
        fields = ("words",)
        labels = {"words": "One word a line"}
        help_texts = {
            "words": "A word is refused by itself, in the plural, and in disguise: with look-alike "
            "letters, digits or spaces. Write *word* to refuse it inside longer words too."
        }
        widgets = {"words": forms.Textarea({"rows": 16, "dir": "auto", "spellcheck": "false"})}

    def clean_words(self) -> str:
        lines = (line.strip() for line in self.cleaned_data["words"].splitlines())
        words = list(dict.fromkeys(filter(None, lines)))
        if len(words) > MOST_WORDS:
            raise forms.ValidationError(f"The list can have at most {MOST_WORDS:,} words.")
        for word in words:
            if (
                len(word) > LONGEST_WORD
                or "," in word
                or not any(map(str.isalpha, letters_of(word)))
            ):
                raise forms.ValidationError(
                    f"“{word[:LONGEST_WORD]}” is not a word. Each line needs a letter, "
                    f"no comma and at most {LONGEST_WORD} characters."
                )
        return "\n".join(words)
