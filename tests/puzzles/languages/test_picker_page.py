"""The ways to the language picker, and back from it."""

import re

import pytest

from tests.factories import make_player

pytestmark = pytest.mark.usefixtures("db", "clock")


def picker_from(client, path):
    return client.get("/language/", headers={"Referer": f"http://testserver{path}"}).text


@pytest.mark.parametrize(("path", "way_back"), [("/learn/", "/learn/"), ("/language/", "/")])
def test_the_picker_leads_back_to_any_page_but_itself(client, path, way_back):
    assert f'name="next" value="{way_back}"' in picker_from(client, path)


def test_on_the_picker_the_globe_is_the_current_tab_and_loads_nothing(client):
    current = re.findall(r"<a ([^>]*) aria-current", picker_from(client, "/learn/"))
    assert current == ['class="language" href="#main"']


def test_settings_name_the_language_and_lead_to_the_picker(client):
    client.force_login(make_player(language="de"))
    row = r'<p>Deutsch</p></div>\s*<a class="button" href="/language/"'
    assert re.search(row, client.get("/accounts/").text)
