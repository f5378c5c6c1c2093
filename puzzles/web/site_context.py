"""What every template knows of the site. Django's views have taken the name `site`."""

from functools import partial
from typing import Any, cast

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from puzzles.core import site
from puzzles.models.site import SiteDetails
from puzzles.web import admission, private_site


def this_site(request: HttpRequest) -> dict[str, Any]:
    details = cast(SiteDetails, SimpleLazyObject(site.details))
    return {
        "this_site": details,
        "may_sign_up": partial(admission.offers_sign_up, details, request),
        "is_shut_out": partial(private_site.shuts_out, details, request),
    }
