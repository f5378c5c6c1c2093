"""What makes the site an app. It differs only by language, so a browser may keep all of it."""

import hashlib
import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, get_language_bidi
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from puzzles.core import site
from puzzles.models.site import SiteDetails
from puzzles.offline import stock
from puzzles.web.private_site import shuts_out

PAPER = "#f6f2e9"
ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))


@require_safe
@cache_control(private=True, no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    details, home = site.details(), reverse("today")
    described = {
        "id": home,
        "name": details.name,
        "short_name": details.name,
        "description": "" if shuts_out(details, request) else details.tagline_in_use,
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "categories": ["games", "education"],
        "icons": [
            {
                "src": static(f"tokenflip/icons/{name}.png"),
                "sizes": f"{side}x{side}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, side, purpose in ICONS
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(private=True, no_cache=True)
def offline_page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_page(site.details()))


@require_safe
@cache_control(private=True, no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs it anew when a byte changes.

    The page names its files by their hashes, so its own hash changes with any of them, and with
    the language.
    """
    details, script = site.details(), static("tokenflip/js/offline/worker.js")
    # With no page to keep, the worker removes what the browser had stored.
    page = "" if shuts_out(details, request) else _page(details)
    release = hashlib.sha256((script + page).encode()).hexdigest()[:16]
    icon = static("tokenflip/icons/192.png")
    setup = {"release": release, "page": page and reverse("offline"), "probe": script, "icon": icon}
    return HttpResponse(
        f"self.setup = {json.dumps(setup)};\nimportScripts({json.dumps(script)});\n",
        content_type="text/javascript",
    )


def _page(details: SiteDetails) -> str:
    # With no request, nothing about a player can reach it.
    context = {"this_site": details, "levels": stock.LEVELS}
    return render_to_string("offline/page.html", context)
