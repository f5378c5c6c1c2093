import re
from datetime import timedelta
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.apps import apps
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from puzzles.accounts import idle_guests
from puzzles.models.packs import Pack
from puzzles.models.site import SiteDetails, SitePage
from puzzles.owner import markdown
from puzzles.owner.views import stored
from puzzles.players.models import Player
from tests.access.people import ANYONE
from tests.access.test_routes import routes
from tests.access.who_may import WHO_MAY
from tests.factories import NOON, PASSWORD, TODAY, days_ago, make_daily

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


@pytest.mark.parametrize("slug", SitePage.Slug.values)
def test_a_new_site_has_each_page_and_its_links_lead_somewhere(client, slug):
    page = client.get(f"/{slug}/").text
    assert not re.search(r"\{(site|stored)\}", page)
    assert f'href="/{slug}/"' in client.get("/rules/").text
    article = page[page.index("<article") : page.index("</article>")]
    links = [attributes["href"] for tag, attributes in Tags(article).found if tag == "a"]
    assert {client.get(link, follow=True).status_code for link in links} == {200}


def test_sign_up_links_to_the_terms_and_the_privacy_page(client):
    form = client.get("/accounts/signup/").text.partition("<form")[2].partition("</form>")[0]
    assert 'href="/terms/"' in form
    assert 'href="/privacy/"' in form


def test_the_owners_text_is_markdown_and_the_name_in_it_is_text(client):
    SiteDetails.objects.create(name="*A* <b>", contact="head@school.example")
    SitePage.objects.create(slug="privacy", text="# On {site}\n\nWe are **small**.\n\n{stored}")
    page = client.get("/privacy/").text
    assert "<h2>On *A* &lt;b&gt;</h2>" in page
    assert "<strong>small</strong>" in page
    assert "What leaves the site" in page
    assert 'href="mailto:head@school.example"' in page


PIECES = [
    *("<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "<a href='x'>", "\n", "\n\n"),
    *("[a](javascript:alert(1))", "[a](JaVa&#83;cript:x)", "<vbscript:x>", "[a](data:text/html,x)"),
    *("![a](https://other.example/a.png)", '[a](/x "b\\" onclick=c")', '```a" style="b\n', "# "),
    "\n\n|a|b|\n|:-:|--:|\n|c|d|\n",
]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_markdown_never_runs_loads_or_styles_anything(text):
    for tag, attributes in Tags(markdown.to_html(text)).found:
        assert tag not in ("script", "img", "h1")
        assert attributes.keys() <= {"href", "title", "class"}
        assert not attributes.get("href", "").lower().startswith(("javascript", "vbscript", "data"))


def test_a_picture_becomes_a_link_and_a_table_keeps_its_alignment():
    html = markdown.to_html("![Our class](https://other.example/a.png)\n\n|a|\n|--:|\n|1|")
    assert '<a href="https://other.example/a.png">Our class</a>' in html
    assert '<td class="align-right">1</td>' in html


def test_every_model_that_points_at_a_player_has_a_line_on_the_privacy_page():
    relations = Player._meta.get_fields(include_hidden=True)
    pointing = {one.related_model for one in relations if one.auto_created and not one.concrete}
    listed = {apps.get_model(name) for line in stored.on_the_site() for name in line.models.split()}
    assert {model for model in pointing if not model._meta.auto_created} - listed == set()


def test_the_privacy_page_follows_the_code_and_the_settings(client, monkeypatch, settings):
    before = client.get("/privacy/").text
    monkeypatch.setattr(idle_guests, "IDLE_LIMIT", timedelta(days=17))
    settings.MAIL_ENABLED = settings.LOG_REQUESTS = True
    after = client.get("/privacy/").text
    for words in ("after 17 days without a game", "the site’s mail server", "logs each request"):
        assert words in after
        assert words not in before
    assert "This site sends no mail." in before


def test_the_privacy_page_names_every_cookie_that_a_player_is_given(client):
    make_daily()
    Player.objects.create_user("ada", password=PASSWORD)
    client.get("/")
    client.post("/language/", {"language": "de"})
    client.post(f"/api/v1/daily/{TODAY}/attempt/")
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    client.post("/accounts/anonymity/", {"anonymous": "yes"})
    page = Client().get("/privacy/").text
    assert len(client.cookies) >= 3
    assert [name for name in client.cookies if f"“{name}”" not in page] == []


def is_disallowed(client, path):
    rules = re.findall("^Disallow: (.+)$", client.get("/robots.txt").text, re.MULTILINE)
    return any(re.match(re.escape(rule).replace(r"\*", ".*"), path) for rule in rules)


def mapped_paths(client):
    found = ElementTree.fromstring(client.get("/sitemap.xml").content).findall(".//{*}loc")
    return [one.text.removeprefix("http://testserver") for one in found]


def test_the_sitemap_has_only_what_a_visitor_can_open_today(client):
    make_daily(days_ago(1))
    make_daily()
    make_daily(TODAY + timedelta(days=1), published=False)
    Pack.objects.create(
        slug="out", title="Out", is_published=True, published_at=NOON, created_at=NOON
    )
    Pack.objects.create(slug="draft", title="Draft", created_at=NOON)
    paths = mapped_paths(client)
    assert [path for path in paths if path.startswith("/packs/")] == ["/packs/", "/packs/out/"]
    assert [path for path in paths if path.startswith("/daily/")] == [
        f"/daily/{TODAY}/",
        f"/daily/{days_ago(1)}/",
    ]
    assert {"/", "/privacy/", "/learn/crosses/"} <= set(paths)
    assert {client.get(path).status_code for path in paths} == {200}
    assert [path for path in paths if is_disallowed(client, path)] == []
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text


def test_robots_are_kept_from_every_route_that_is_not_for_everyone(client):
    private = {f"/{pattern}" for name, pattern, _ in routes() if WHO_MAY[name] != ANYONE}
    assert [path for path in private if not is_disallowed(client, path)] == []
    assert is_disallowed(client, "/leagues/join/abc/")


def test_no_template_has_the_programs_name_in_place_of_the_sites(settings):
    folder = Path(settings.TEMPLATES[0]["DIRS"][0])
    files = (path for path in folder.rglob("*") if path.is_file())
    # The About page credits the puzzle's author.
    assert [path.name for path in files if "Token Flip" in path.read_text()] == ["about.txt"]
