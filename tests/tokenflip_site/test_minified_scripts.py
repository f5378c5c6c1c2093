"""rjsmin takes a template string inside another for code, and would squeeze its spaces."""

import re

import rjsmin
from django.conf import settings

COMMENT = re.compile(r"(?s:/\*\*.*?\*/)|(?m:^\s*//.*)")
TEMPLATE = re.compile(r"`(?:[^`$]|\$(?!\{)|\$\{(?:[^`{}]|\{[^{}]*\}|`[^`]*`)*\})*`")


def spoilt(source):
    minified = rjsmin.jsmin(source)
    return [text for text in TEMPLATE.findall(COMMENT.sub("", source)) if text not in minified]


def test_a_nested_template_with_spaces_is_noticed():
    assert spoilt('say(`a ${b ? `c , d` : ""}`);') == ['`a ${b ? `c , d` : ""}`']


def test_minifying_changes_no_template_string():
    scripts = list((settings.PACKAGE_DIR / "static" / "tokenflip").rglob("*.js"))
    assert scripts
    assert [text for script in scripts for text in spoilt(script.read_text("utf-8"))] == []
