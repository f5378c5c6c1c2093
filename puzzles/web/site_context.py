"""Gives every template `this_site` and `may_sign_up`. Django's views have taken the name `site`."""

from functools import partial
from typing import Any, cast

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from puzzles.core import site
from puzzles.models.site import SiteDetails
from puzzles.web import admission


def this_site(request: HttpRequest) -> dict[str, Any]:
    details = cast(SiteDetails, SimpleLazyObject(site.details))
    return {
        "this_site": details,
        "may_sign_up": partial(admission.offers_sign_up, details, request),
    }
