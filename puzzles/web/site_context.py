"""Gives every template `this_site`. Django's and allauth's views have taken the name `site`."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from puzzles.core import site


def this_site(request: HttpRequest) -> dict[str, Any]:
    return {"this_site": SimpleLazyObject(site.details)}
