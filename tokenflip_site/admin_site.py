"""Django's admin under the site's name, less one route that ignores models' permissions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, update_wrapper, wraps
from typing import Any

from django.contrib import messages
from django.contrib.admin import AdminSite
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, reverse
from django.utils.module_loading import import_string

from puzzles.web.limits.declaring import limited, unlimited
from puzzles.web.staff import drafts
from puzzles.web.staff.returning import previous_page


class DeskSite(AdminSite):
    site_header = site_title = "Token Flip desk"
    index_title = "Overview"
    enable_nav_sidebar = False

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return super().each_context(request) | {"draft_key": drafts.key_of(request)}

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        guarded = super().admin_view(view, cacheable)

        @wraps(guarded)
        def explained(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            is_form = request.method == "POST" and request.accepts("text/html")
            if is_form and not request.user.is_authenticated and view != self.logout:
                return _sign_in_again(request)
            return guarded(request, *args, **kwargs)

        return explained

    def get_urls(self) -> list[URLResolver | URLPattern]:
        # It looks up any object of any model for any member of staff, and fails on a bad id.
        urls = [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]
        for route in _flattened(urls):
            _declare_limit(route)
        return urls


class DeskConfig(AdminConfig):
    default_site = f"{__name__}.DeskSite"


def _sign_in_again(request: HttpRequest) -> HttpResponse:
    messages.warning(
        request, "Your sign-in had ended, so nothing was changed. Sign in and try again."
    )
    return redirect(reverse("admin:login", query={"next": previous_page(request)}))


def _flattened(urls: Sequence[URLResolver | URLPattern]) -> Iterator[URLPattern]:
    for url in urls:
        yield from _flattened(url.url_patterns) if isinstance(url, URLResolver) else [url]


def _declare_limit(route: URLPattern) -> None:
    # By name, because the limits import models, and this module loads before any can.
    limit = {"login": "SIGN_IN", "password_change": "PASSWORD"}.get(route.name or "")
    # A bound method takes no attribute, so each view gets a wrapper that does.
    view = update_wrapper(partial(route.callback), route.callback)
    if limit:
        route.callback = limited(import_string(f"puzzles.web.limits.table.{limit}"))(view)
    else:
        route.callback = unlimited("Only staff get past the admin's sign-in.")(view)
