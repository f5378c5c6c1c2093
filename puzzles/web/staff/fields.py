"""Ids in staff's forms. Django would hand the database one that is too large for it."""

from typing import Any, TypeVar

from django import forms
from django.db.models import Model

M = TypeVar("M", bound=Model)


def can_be_id(model: type[Model], text: Any) -> bool:
    try:
        model._meta.pk.clean(text, None)
    except forms.ValidationError:
        return False
    return bool(text != "")


class TickedField(forms.ModelMultipleChoiceField[M]):
    def _check_values(self, value: Any) -> Any:
        for one in value:
            if self.queryset is None or not can_be_id(self.queryset.model, one):
                raise forms.ValidationError(
                    self.error_messages["invalid_choice"], "invalid_choice", {"value": one}
                )
        return super()._check_values(value)  # type: ignore[misc]
