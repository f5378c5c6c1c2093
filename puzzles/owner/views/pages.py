"""About, Privacy and Terms: the owner's text for each, or else the standard one."""

from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from puzzles.core import site
from puzzles.models.site import SitePage
from puzzles.owner import markdown
from puzzles.owner.views import privacy

# On a line of its own, this brings in the list that the code keeps true.
_STORED = "<p>{stored}</p>"


def page_of(slug: str) -> SitePage:
    return SitePage.objects.filter(slug=slug).first() or SitePage(slug=slug)


def standard_text(slug: str) -> str:
    """Markdown, in the reader's language. `as_html` fills in the site's name."""
    context = {"site": "{site}", "is_private": site.last_known().is_private}
    return render_to_string(f"owner/standard/{slug}.txt", context).strip()


def text_of(page: SitePage) -> str:
    return page.text or standard_text(page.slug)


def save(slug: str, text: str) -> SitePage:
    """The standard text is stored as none, so that it follows later releases."""
    own = "" if text == standard_text(slug) else text
    return SitePage.objects.update_or_create(slug=slug, defaults={"text": own})[0]


def as_html(text: str, site_name: str) -> SafeString:
    # The name goes in after the Markdown is read, so that none of it is taken for markup.
    html = markdown.to_html(text).replace("{site}", escape(site_name))
    if _STORED in html:
        listing = render_to_string("owner/stored.html", privacy.listing())
        html = html.replace(_STORED, listing, 1)
    return mark_safe(html)
