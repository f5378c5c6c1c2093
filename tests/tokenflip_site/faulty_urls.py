"""The site, with routes that fail on purpose."""

from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.urls import path

from puzzles.web.limits.rates import TooManyRequests
from tokenflip_site import urls
from tokenflip_site.urls import handler400, handler403, handler404, handler500  # noqa: F401


def fail(request, kind, key=""):
    raise {
        "403": PermissionDenied(),
        "429": TooManyRequests("tries", 90),
        "500": ValueError(f"Could not use {key} at postgres://me:hunter2@127.0.0.1/site"),
        "503": OperationalError("the connection is lost"),
    }[kind]


urlpatterns = [
    path("fail/<kind>/", fail),
    path("fail/<kind>/<key>/", fail),
    path("api/v1/fail/<kind>/", fail),
    *urls.urlpatterns,
]
