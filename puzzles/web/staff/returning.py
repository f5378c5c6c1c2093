"""Where to send a member of staff when there is no page to show for their request."""

from pathlib import PurePosixPath

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


def previous_page(request: HttpRequest) -> str:
    """The page that the form names, or else the one that it was on."""
    for url in (request.POST.get("next", ""), request.headers.get("Referer", "")):
        is_address = url.startswith(("/", "http")) and url.isprintable()
        if is_address and url_has_allowed_host_and_scheme(url, request.get_host()):
            return url
    return reverse("admin:index")


def current_tab(request: HttpRequest) -> str:
    """The list that this address belongs under: /admin/APP/MODEL/."""
    index = reverse("admin:index")
    app, model, *_ = PurePosixPath(request.path).relative_to(index).parts
    return f"{index}{app}/{model}/"
