"""The site's side of js/desk/draft.js, which keeps what is typed in a form until it is saved."""

from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.http import HttpRequest


class _DraftField(forms.BoundField):
    form: "DraftedForm"

    def build_widget_attrs(self, attrs: Any, widget: forms.Widget | None = None) -> Any:
        # After Back, a browser would refill the field and leave its hidden starting value fresh,
        # so old text would pass for a new edit. The script restores the two together.
        attrs = super().build_widget_attrs(attrs, widget) | {"autocomplete": "off"}
        starts_from = self.form.starts_from
        if widget in (None, self.field.widget) and self.name not in starts_from.values():
            attrs["data-draft"] = starts_from.get(self.name, self.html_initial_name)
            attrs["data-sent"] = self.form.is_bound
        return attrs


class DraftedForm(forms.BaseForm):
    """What is typed in it lasts through Back, a reload and a new sign-in, until report_saved."""

    bound_field_class = _DraftField
    # Fields that are kept as one, each with the hidden field that says what they started from.
    starts_from: ClassVar[dict[str, str]] = {}


def key_of(request: HttpRequest) -> str:
    return f"draft-{request.user.pk}-{request.path}"


def report_saved(request: HttpRequest, sentence: str) -> None:
    """A message, whose tag tells the next page to forget this one's draft."""
    messages.success(request, sentence, extra_tags=key_of(request))
