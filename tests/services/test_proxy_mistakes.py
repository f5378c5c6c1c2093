"""Real nginx and Caddy, set up as the manual says, and then with each common mistake."""

import re
from contextlib import contextmanager
from html import unescape
from pathlib import Path

import pytest
import requests

from tests.factories import PASSWORD
from tests.services.servers import Caddy, Nginx
from tests.services.site import Site

MANUAL = (Path(__file__).parents[2] / "docs/operators/deployment.md").read_text()
NGINX_SERVER, NGINX_MAIN = re.findall(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)
CADDYFILE = (Path(__file__).parents[2] / "deploy/Caddyfile").read_text()
SETTINGS = {
    "right": {"TOKENFLIP_HTTPS": "on"},
    "https off": {},
    "another proxy": {"TOKENFLIP_HTTPS": "on", "TOKENFLIP_TRUSTED_PROXIES": "127.0.9.9"},
}


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    sites = {name: Site(tmp_path_factory.mktemp("site"), **SETTINGS[name]) for name in SETTINGS}
    try:
        yield {name: site.start(role="web") for name, site in sites.items()}
    finally:
        for site in sites.values():
            site.stop()


def nginx(right="", wrong=""):
    assert right in NGINX_SERVER
    return lambda site: Nginx(NGINX_MAIN, NGINX_SERVER.replace(right, wrong, 1), site)


def caddy(wrong=""):
    return lambda site: Caddy(CADDYFILE.replace(":8000 {", f":8000 {{\n{wrong}"), site)


@contextmanager
def form_and_press(proxy):
    """The answers to a browser that opens the site, signs up and presses a token."""
    with proxy, requests.Session() as browser:
        browser.verify, browser.trust_env = proxy.authority, False

        def post(path, **body):
            token = browser.cookies.get("csrftoken", "")
            headers = {"Origin": proxy.url, "Sec-Fetch-Site": "same-origin", "X-CSRFToken": token}
            return browser.post(proxy.url + path, headers=headers, **body)

        page = browser.get(proxy.url)
        fields = {"username": f"ada{proxy.port}", "password1": PASSWORD}
        form = post("/accounts/signup/", data=fields)
        attempt = (
            post("/api/v1/practice/", json={"board": "bbb/bbb/bbb"})
            .json()
            .get("id", "0" * 8 + "-0000" * 4 + "0" * 8)
        )
        yield (
            page,
            form,
            post(f"/api/v1/attempts/{attempt}/presses/", json={"offset": 0, "cells": [0]}),
        )


@pytest.mark.parametrize("proxy", [nginx(), caddy()], ids=["nginx", "caddy"])
def test_the_manuals_set_up_works_with_no_warning(sites, proxy):
    site = sites["right"]
    logged = len(site.output)
    with form_and_press(proxy(site)) as (page, form, press):
        assert (page.status_code, form.status_code, press.json()["presses"]) == (200, 200, [0])
    assert site.output[logged:] == ""


NO_HOST, NO_SCHEME = "pass the Host header on", "must send X-Forwarded-Proto"
MISTAKES = {
    "nginx, HTTPS off": ("https off", nginx(), "set TOKENFLIP_HTTPS=on"),
    "caddy, HTTPS off": ("https off", caddy(), "set TOKENFLIP_HTTPS=on"),
    "nginx, no Host": ("right", nginx("proxy_set_header Host $http_host;"), NO_HOST),
    "nginx, no port": ("right", nginx("$http_host", "$host"), NO_HOST),
    "caddy, no Host": ("right", caddy("header_up Host {upstream_hostport}"), NO_HOST),
    "nginx, no scheme": ("right", nginx("proxy_set_header X-Forwarded-Proto $scheme;"), NO_SCHEME),
    "caddy, no scheme": ("right", caddy("header_up -X-Forwarded-Proto"), NO_SCHEME),
    "nginx, not trusted": ("another proxy", nginx(), "TOKENFLIP_TRUSTED_PROXIES"),
    "caddy, not trusted": ("another proxy", caddy(), "TOKENFLIP_TRUSTED_PROXIES"),
    "nginx, unknown name": ("right", nginx("$http_host", "flip.test"), "TOKENFLIP_ALLOWED_HOSTS"),
}


@pytest.mark.parametrize(("settings", "proxy", "cause"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named_on_the_page_in_the_api_and_in_the_log(sites, settings, proxy, cause):
    site = sites[settings]
    logged = len(site.output)
    with form_and_press(proxy(site)) as (page, form, press):
        assert page.ok or cause in unescape(page.text)
        assert cause in unescape(form.text)
        assert cause in press.json()["detail"]
    assert cause in site.output[logged:]


def test_a_proxy_that_hides_its_visitors_addresses_is_named_in_the_log(sites):
    proxy = nginx("proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;")
    with form_and_press(proxy(sites["right"])) as (_, _, press):
        assert press.ok
    assert "must send X-Forwarded-For" in sites["right"].output
