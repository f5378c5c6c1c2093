"""Finding a useful page for someone whose request led nowhere."""

from pathlib import PurePosixPath
from urllib.parse import urlsplit, urlunsplit

from django.http import HttpRequest
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path
from django.utils.http import url_has_allowed_host_and_scheme


def referring_page(request: HttpRequest) -> str | None:
    """The page that the request was sent from, if it is one of this site's."""
    referrer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referrer, request.get_host()):
        return None
    address = urlsplit(referrer)
    return urlunsplit(("", "", address.path, address.query, "")) if _is_page(address.path) else None


def page_above(path: str) -> str:
    """The nearest page whose address begins this one."""
    above = (f"{parent}/" for parent in PurePosixPath(path).parents)
    return escape_uri_path(next(filter(_is_page, above), "/"))


def _is_page(path: str) -> bool:
    # The admin's nameless routes match anything.
    return bool(getattr(is_valid_path(path), "url_name", None))
