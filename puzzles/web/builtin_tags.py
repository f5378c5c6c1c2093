"""Django's {% url %}, which here works out an address that has no arguments only once."""

from functools import lru_cache

from django import template
from django.conf import settings
from django.template import defaulttags
from django.template.base import Parser, Token
from django.urls import get_script_prefix, reverse
from django.utils.html import escape

register = template.Library()


class _FixedUrlNode(defaulttags.URLNode):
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
