import pytest

from puzzles.owner.markdown import to_html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[![logo](a.png)](b) ![map](c)", '<a href="b">logo</a> <a href="c">map</a>'),
        ("[see <https://example.org> now](b)", '<a href="b">see https://example.org now</a>'),
    ],
)
def test_links_are_never_nested(text, html):
    assert to_html(text) == f"<p>{html}</p>\n"
