"""An owner's Markdown as HTML that is safe, and that the content policy allows."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token


def to_html(text: str) -> str:
    """Raw HTML stays text, and the library refuses links that would run a script."""
    return str(_MARKDOWN.render(text))


def _fit_the_page(state: StateCore) -> None:
    levels = [int(token.tag[1]) for token in state.tokens if token.type == "heading_open"]
    # The page has its own first heading, so the text's largest become second ones.
    shift = 2 - min(levels, default=2)
    for token in state.tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, int(token.tag[1]) + shift)}"
        # A table's alignment comes as an inline style, which the policy forbids.
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).replace("text-align:", "align-"))
        if token.children:
            token.children = list(_without_images(token.children))


def _without_images(tokens: list[Token]) -> Iterator[Token]:
    """Nothing loads from another host, so a picture becomes a link to it, or text inside a link."""
    links_open = 0
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            # Markdown allows <https://…> inside a link's text, but HTML cannot nest links.
            is_outermost = 0 in (links_open, links_open + token.nesting)
            links_open += token.nesting
            if is_outermost:
                yield token
        elif token.type == "image":
            address = token.attrs["src"]
            text = Token("text", "", 0, content=token.content or str(address))
            link = Token("link_open", "a", 1, attrs={"href": address})
            yield from [text] if links_open else [link, text, Token("link_close", "a", -1)]
        else:
            yield token


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_MARKDOWN.core.ruler.push("fit_the_page", _fit_the_page)
