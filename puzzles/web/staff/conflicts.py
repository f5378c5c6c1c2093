"""Forms that never undo a change which someone else made after the page was opened."""

from typing import Any, TypeVar

from django import forms
from django.db.models import Model
from django.http import QueryDict

from puzzles.web.staff.drafts import DraftedForm

M = TypeVar("M", bound=Model)


class ConflictCheckedForm(DraftedForm, forms.ModelForm[M]):
    """The page sends back the values that it showed, and they are compared with those stored.

    A conflict comes back as an error that gives the stored values. The form then holds both
    people's changes, and saving it again is accepted. Load, validate and save under one lock.
    """

    # On a page of many forms, those that were left alone must not hold up the rest.
    warns_when_untouched = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered = (name for name in self._meta.fields or () if name in self.fields)
        editable = [name for name in offered if not self.fields[name].disabled]
        was_sent = any(self.add_initial_prefix(name) in self.data for name in editable)
        self._watched = editable if was_sent or not self.is_bound else []
        for name in self._watched:
            self.fields[name].show_hidden_initial = True

    def full_clean(self) -> None:
        news = self._catch_up() if self.is_bound and self.instance.pk and self._watched else []
        super().full_clean()
        if news and (self.warns_when_untouched or self.has_changed()):
            self.add_error(
                None,
                f"Someone else changed this after you opened it. {' '.join(news)} "
                "Your own changes are still here. Save again to keep them.",
            )

    def _catch_up(self) -> list[str]:
        """Take in what others have changed, and describe it."""
        data = QueryDict(mutable=True)
        data.update(self.data)
        news = []
        for name in self._watched:
            bound, field = self[name], self.fields[name]
            stored = _as_sent(field.prepare_value(bound.initial))
            hidden = field.hidden_widget()
            seen = hidden.value_from_datadict(data, self.files, bound.html_initial_name)
            # Also when it is empty, or Django would send back what was typed as what was stored.
            data.setlist(bound.html_initial_name, stored)
            if seen is None or _as_sent(seen) == stored:
                continue
            if isinstance(seen, list):
                ticked, before = set(bound.data), set(seen)
                if ticked != set(stored):
                    news.append(_describe(bound))
                merged = (set(stored) | (ticked - before)) - (before - ticked)
                data.setlist(bound.html_name, sorted(merged))
            elif _holds(bound, seen):
                data.setlist(bound.html_name, stored)
                news.append(_describe(bound))
            elif field.has_changed(bound.initial, bound.data):
                news.append(_describe(bound))
        self.data = data
        return news


def _as_sent(value: Any) -> list[str]:
    values = value if isinstance(value, list) else ["" if value is None else value]
    return sorted(str(one).replace("\r\n", "\n").strip() for one in values)


def _holds(bound: forms.BoundField, sent: Any) -> bool:
    try:
        return not bound.field.has_changed(bound.field.to_python(sent), bound.data)
    except forms.ValidationError:
        return False


def _describe(bound: forms.BoundField) -> str:
    value = bound.initial
    if isinstance(value, bool):
        return f"{bound.label} is now {'on' if value else 'off'}."
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    else:
        value = dict(getattr(bound.field.widget, "choices", ())).get(value, value)
    return f"{bound.label} is now {'empty' if value in (None, '') else f'“{value}”'}."
