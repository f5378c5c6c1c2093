"""What every template has with no `load`."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template import defaulttags
from django.template.base import Parser, Token
from django.template.loader import render_to_string
from django.urls import get_script_prefix, reverse
from django.utils.html import escape

from puzzles.models.site import SiteDetails
from puzzles.web.ranks import with_ranks
from puzzles.web.thumbnails import thumbnail

register = template.Library()
register.simple_tag(thumbnail)
register.filter(with_ranks)


class _FixedUrlNode(defaulttags.URLNode):
    """Django's {% url %}, which here works out an address that has no arguments only once."""

    def render(self, context: template.Context) -> str:
        return _address(self.view_name.resolve(context), settings.ROOT_URLCONF, get_script_prefix())


@lru_cache(maxsize=512)
def _address(name: str, urlconf: str, script_prefix: str) -> str:
    return escape(reverse(name, urlconf))


@register.tag
def url(parser: Parser, token: Token) -> defaulttags.URLNode:
    node = defaulttags.url(parser, token)
    if node.args or node.kwargs or node.asvar:
        return node
    return _FixedUrlNode(node.view_name, [], {}, None)


@register.simple_tag
@lru_cache(maxsize=256, typed=True)
def include_remembered(name: str, **values: Hashable) -> str:
    """A partial that depends on these plain values alone, and so is drawn once for them."""
    return render_to_string(name, values)


@register.filter
def naming(sentence: str, site: SiteDetails) -> str:
    """Puts the site's name in place of {site}. The result is plain text, and so is escaped."""
    return site.name.join(sentence.split("{site}"))
