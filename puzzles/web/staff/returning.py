"""Where to send a member of staff when there is no page to show for their request."""

from pathlib import PurePosixPath

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from puzzles.web.way_back import referring_page


def previous_page(request: HttpRequest) -> str:
    """The page that the form names, or else the one that it was on."""
    named = request.POST.get("next", "")
    is_address = named.startswith(("/", "http")) and named.isprintable()
    if is_address and url_has_allowed_host_and_scheme(named, request.get_host()):
        return named
    return referring_page(request) or reverse("admin:index")


def current_tab(request: HttpRequest) -> str:
    """The list that this address belongs under: /admin/APP/MODEL/."""
    index = reverse("admin:index")
    app, model, *_ = PurePosixPath(request.path).relative_to(index).parts
    return f"{index}{app}/{model}/"
