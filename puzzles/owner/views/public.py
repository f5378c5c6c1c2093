from django.contrib.sitemaps import views as sitemap_views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles.core import site
from puzzles.owner import crawlers
from puzzles.owner.views import pages


@require_safe
def text_page(request: HttpRequest, slug: str) -> HttpResponse:
    page, details = pages.page_of(slug), site.details()
    html = pages.as_html(pages.text_of(page), details.name)
    return render(request, "owner/page.html", {"page": page, "html": html, "this_site": details})


@require_safe
@never_cache
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """The owner's own link. The middleware has noted its code, as it does a league's."""
    return redirect("today" if request.user.is_authenticated else "account_signup")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *"]
    if site.details().is_private:
        lines.append("Disallow: /")
    else:
        lines += [f"Disallow: {path}" for path in crawlers.PRIVATE_PATHS]
        lines.append(f"Sitemap: {request.build_absolute_uri(reverse('sitemap'))}")
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    return sitemap_views.sitemap(request, {"pages": crawlers.PublicPages})
