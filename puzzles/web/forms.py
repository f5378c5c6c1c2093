"""Forms that leave the judging to the rules, and show a refusal beside the field at fault."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest

from puzzles.core.errors import Missing, RuleError, Vanished

F = TypeVar("F", bound=forms.BaseForm)

_FIELDS_BY_CODE = {
    "bad_name": ("name", "username"),
    "name_taken": ("name", "username"),
    "bad_email": ("email",),
    "weak_password": ("new_password",),
    "wrong_password": ("password",),
}


def bound(form: type[F], request: HttpRequest, **initial: Any) -> F:
    return form(request.POST if request.method == "POST" else None, initial=initial)


@contextmanager
def showing_refusals(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except (Missing, Vanished):
        raise
    except RuleError as error:
        fields = (name for name in _FIELDS_BY_CODE.get(error.code, ()) if name in form.fields)
        form.add_error(next(fields, None), error.detail)
