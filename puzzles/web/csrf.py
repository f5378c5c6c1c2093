"""Why a request failed the CSRF check. Behind a proxy, the cause is often the proxy's set-up."""

import logging

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from puzzles.web.errors import error_response
from puzzles.web.way_back import referring_page

logger = logging.getLogger(__name__)

_WRONG_TOKEN = "incorrect."
# For the operator, so in English like the log and the manual.
_HTTPS_IS_OFF = "A proxy serves this site over HTTPS, so set TOKENFLIP_HTTPS=on."
_NOT_HTTPS = (
    "The page came over plain HTTP, but X-Forwarded-Proto says https. "
    "The proxy must send the real scheme, and serve the site over HTTPS."
)
_OTHER_HOST = (
    "The page is at {page}, but its request arrived for {host}. If both are this site, the proxy "
    "must pass the Host header on whole (in nginx: proxy_set_header Host $http_host), "
    "and the name must be in TOKENFLIP_ALLOWED_HOSTS."
)
_NO_ORIGIN = (
    "The browser hid which page sent the request. A proxy must not set "
    "Referrer-Policy: no-referrer, or remove the Origin and Referer headers."
)


def failure_view(request: HttpRequest, reason: str = "") -> HttpResponse:
    # Signing in replaces the secret, and so outdates every form that is open in another tab.
    if reason.endswith(_WRONG_TOKEN) and (page := referring_page(request)):
        messages.error(request, _("That page was out of date, so nothing was changed. Try again."))
        return redirect(page)
    return error_response(request, 403, "csrf_failed", explain(request, reason))


def explain(request: HttpRequest, reason: str) -> str:
    """Words for the page or the API, given Django's reason. A mistake in the set-up is logged."""
    if "Origin checking" in reason or "Referer checking" in reason:
        is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if not is_foreign and (mistakes := _mistakes(request)):
            return report_set_up(" ".join(mistakes))
        return _("That did not come from one of this site’s pages, so nothing was changed.")
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return _(
            "This site needs cookies, and your browser sent none. Nothing was changed. "
            "Allow cookies for this site, then reload the page and try again."
        )
    if reason.endswith(_WRONG_TOKEN):
        return _("The form has expired. Nothing was changed. Reload the page and try again.")
    return _(
        "The request had no valid CSRF token, so nothing was changed. "
        "Reload the page and try again."
    )


def report_set_up(advice: str) -> str:
    """Log a mistake in the site's set-up, and return what a visitor is told."""
    logger.error("A request was refused. %s", advice)
    words = _("Nothing was changed. Please show this to whoever runs the site: %(advice)s")
    return words % {"advice": advice}


def _mistakes(request: HttpRequest) -> list[str]:
    source = request.headers.get("Origin") or request.headers.get("Referer", "null")
    scheme, _separator, rest = source.partition("://")
    page, host = rest.partition("/")[0], request.get_host()
    if source == "null":
        return [_NO_ORIGIN]
    # Only a well-formed host name is quoted, so that nobody can put words in the log.
    if scheme not in ("http", "https") or not split_domain_port(page)[0]:
        return []
    mistakes = []
    if scheme != request.scheme:
        mistakes.append(_HTTPS_IS_OFF if scheme == "https" else _NOT_HTTPS)
    if page != host:
        mistakes.append(_OTHER_HOST.format(page=page[:260], host=host))
    return mistakes
