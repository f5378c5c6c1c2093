"""What every template has with no `load`."""

from django import template

from puzzles.models.site import SiteDetails
from puzzles.web.ranks import with_ranks
from puzzles.web.thumbnails import thumbnail

register = template.Library()
register.simple_tag(thumbnail)
register.filter(with_ranks)


@register.filter
def naming(sentence: str, site: SiteDetails) -> str:
    """Puts the site's name in place of {site}. The result is plain text, and so is escaped."""
    return site.name.join(sentence.split("{site}"))
