"""Players' text keeps to the glossary in docs/contributors/architecture.md.

It is read from the sources, so that it covers states of a page that no other test reaches.
"""

import ast
import re
from pathlib import Path

import pytest
from django.template.base import Lexer, TokenType

from puzzles.learn import course

ROOT = Path(__file__).parent.parent
SCRIPTS = ROOT / "tokenflip_site/static/tokenflip/js"

# What to say, and the pattern that it replaced.
RETIRED = {
    "flip, or make white": r"\bturn(s|ed|ing)? (a|an|the|that|those|every|one|over|only|no)\b"
    r"(?! (\w+ ){0,2}(on|off)\b)|\b(be|is|are) turned\b(?! (on|off))"
    r"|\b(press|mark)(es|s)? turns?\b",
    "game, or first try": r"\battempts?\b",
    "with help": r"\bassisted\b",
    "does not count": r"\bvoid(ed)?\b",
    "removed by a moderator": r"\bstruck\b(?! out)|\bstrikes? (a|this) result",
    "rub out a guess": r"\bdrop(s|ped|ping)? (a|the|that|this) line\b",
    "the only press that can flip it": r"\bforce[sd]\b",
    "the highlighted row": r"\bthe band\b",
    "at par": r"\bon par\b|\bPar, in\b",
    "flip pattern": r"\b(flip|another|other|own) shapes?\b|^Shape$|^Its own$",
    "players": r"\bsolvers\b",
    "the next puzzle": r"\bcome back tomorrow\b",
}
STAFF = {"admin", "api", "desk", "moderation", "management"}
# Every sentence in these is for players. Elsewhere, only those that are marked for gettext are.
ALL_FOR_PLAYERS = (
    "solver/coach/",
    "solver/hints.py",
    "solver/sure_method.py",
    "puzzles/learn/",
    "puzzles/play/views/",
    "puzzles/play/warm_ups.py",
    "puzzles/pictures/subjects.py",
)


def retired_in(text):
    return [say for say, pattern in RETIRED.items() if re.search(pattern, text, re.IGNORECASE)]


def template_texts(source):
    html = ""
    for token in Lexer(source).tokenize():
        if token.token_type == TokenType.TEXT:
            html += token.contents
        elif token.token_type != TokenType.COMMENT:
            html += " "
            literals = [found[1] for found in re.findall(r"""(["'])(.*?)\1""", token.contents)]
            yield from (one for one in literals if " " in one or token.contents.startswith("trans"))
    yield from re.findall(r'\b(?:aria-label|alt|title|placeholder)="([^"]*)"', html)
    yield from (" ".join(text.split()) for text in re.split(r"<[^>]*>", html))


def script_texts(source):
    code = re.sub(r"/\*.*?\*/|^\s*//[^\n]*", "", source, flags=re.DOTALL | re.MULTILINE)
    for literal in re.findall(r'"[^"\n]*"|`[^`]*`', code):
        if " " in (text := re.sub(r"\$\{[^}]*\}", "0", literal[1:-1])):
            yield text


def messages_of(call):
    name = ast.unparse(call.func)
    return call.args[1:] if "pgettext" in name else call.args if "gettext" in name else []


def python_texts(source, *, only_marked):
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    if only_marked:
        calls = (node for node in nodes if isinstance(node, ast.Call))
        nodes = [arg for call in calls for arg in messages_of(call)]
    for node in nodes:
        if isinstance(node, ast.Constant) and node not in docstrings and " " in str(node.value):
            yield str(node.value)


def players_texts():
    def files(folder, pattern):
        for path in (ROOT / folder).rglob(pattern):
            name = path.relative_to(ROOT)
            if not STAFF & {*name.parts[:-1], name.stem}:
                yield name.as_posix(), path.read_text()

    for name, source in files("templates", "*.*"):
        yield from ((name, text) for text in template_texts(source))
    for name, source in files(SCRIPTS, "*.js"):
        yield from ((name, text) for text in script_texts(source))
    for name, source in (*files("puzzles", "*.py"), *files("solver", "*.py")):
        is_for_players = name.startswith(ALL_FOR_PLAYERS)
        if is_for_players or "gettext" in source:
            yield from (
                (name, text) for text in python_texts(source, only_marked=not is_for_players)
            )


def test_no_retired_word_is_shown_to_players():
    texts = list(players_texts())
    assert {Path(name).suffix for name, _ in texts} >= {".html", ".txt", ".js", ".py"}
    found = [f"{name}: “{text}” (say: {say})" for name, text in texts for say in retired_in(text)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("texts", "say"),
    [
        (template_texts("<p>A press\n turns {{ it }}.</p>"), ["flip, or make white"]),
        (template_texts('{% translate "Assisted" %}'), ["with help"]),
        (template_texts('<a aria-label="Drop the line">'), ["rub out a guess"]),
        (template_texts('{# an attempt #}<p class="voided">{{ attempt }} Turn it off.</p>'), []),
        (script_texts("say(`Par, in ${par}.`); "), ["at par"]),
        (script_texts('// "an attempt"\nsay(`Par is ${attempt.par}.`);'), []),
        (
            python_texts('gettext("It is forced")', only_marked=True),
            ["the only press that can flip it"],
        ),
        (python_texts('"""An attempt."""', only_marked=False), []),
    ],
)
def test_text_is_checked_and_code_is_not(texts, say):
    assert [one for text in texts for one in retired_in(text)] == say


def test_each_of_the_coach_s_terms_links_to_a_lesson():
    linked = re.findall(r'gettext\(.*\), "([^"]+)"\]', (SCRIPTS / "coach-line.js").read_text())
    assert linked
    assert set(linked) <= set(course.LESSONS)
