"""The manual names every setting and command, and states the limits that the code applies."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import BaseCommand, get_commands, load_command_class

from puzzles.web.limits import bodies, table
from puzzles.web.limits.rates import HOUR, MINUTE, Limit
from tokenflip_site import environment
from tokenflip_site.serving.gateway import MAX_STREAMS, MAX_STREAMS_AT_AN_ADDRESS

ROOT = Path(__file__).parents[1]
PACKAGES = ("tokenflip_site", "puzzles", "solver")
PAGES = sorted(ROOT.glob("docs/**/*.md"))
MANUAL = "\n".join(page.read_text() for page in PAGES)
DEPLOYMENT = (ROOT / "docs/operators/deployment.md").read_text()
SERVING = (ROOT / "docs/operators/serving.md").read_text()
COMMANDS = {name: app for name, app in get_commands().items() if app.startswith(PACKAGES)}


def test_the_table_of_settings_lists_exactly_those_that_are_read():
    assert (
        set(re.findall(r"^\| `([A-Z_]+)` \|", DEPLOYMENT, re.MULTILINE)) == environment.names_read
    )


def test_no_other_module_has_an_undocumented_variable():
    source = "".join(path.read_text() for name in PACKAGES for path in ROOT.glob(f"{name}/**/*.py"))
    named = set(re.findall(r'"(TOKENFLIP_[A-Z_]+)"', source))
    assert named
    assert named <= environment.names_read


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_and_its_options_are_documented(name):
    def options_of(command):
        return set(command.create_parser("tokenflip", name)._option_string_actions)

    assert name in re.findall(r"tokenflip (\w+)", MANUAL)
    # Django's manual has the options of a command that the site extends.
    stock = load_command_class("django.core", name) if name == "migrate" else BaseCommand()
    own = options_of(load_command_class(COMMANDS[name], name)) - options_of(stock)
    long_options = {option for option in own if option.startswith("--")}
    assert long_options <= set(re.findall("--[a-z-]+", MANUAL))


@pytest.mark.parametrize(
    "limit",
    [each for each in vars(table).values() if isinstance(each, Limit)],
    ids=lambda x: x.refusal,
)
def test_a_rate_limit_is_stated_as_it_is_applied(limit):
    periods = {MINUTE: "minute", 5 * MINUTE: "5 minutes", HOUR: "hour"}
    stated = "; ".join(
        f"{rate.count}{' failures' * rate.failures_only} per {periods[rate.seconds]} "
        f"for each {rate.per.__name__.replace('_at_', ' at an ')}"
        for rate in limit.rates
    )
    what = re.fullmatch(r"Too many (.+)\.", limit.refusal)[1]
    assert re.search(rf"\| {what} \|.*\| {stated} \|", SERVING), stated


def test_the_size_limits_are_stated():
    sizes = map(bodies.in_words, [bodies.MAX_BYTES, *bodies.MAX_BYTES_BY_ROUTE.values()])
    for limit in [*sizes, f"{bodies.MAX_DEPTH} levels", settings.DATA_UPLOAD_MAX_NUMBER_FIELDS]:
        assert f"| {limit} |" in SERVING


def test_the_cap_on_streams_is_stated():
    assert f"has {MAX_STREAMS} streams, or {MAX_STREAMS_AT_AN_ADDRESS} from one address" in SERVING


def test_the_container_commands_keep_the_data_and_rebuild():
    dockerfile = (ROOT / "Dockerfile").read_text()
    (volume,) = re.findall("^VOLUME (.*)", dockerfile, re.MULTILINE)
    assert re.findall("^WORKDIR (.*)", dockerfile, re.MULTILINE)[-1] == volume
    (run,) = re.findall("docker run .*", DEPLOYMENT)
    assert re.search(rf"-v \w+:{volume} ", run)
    (up,) = re.findall("docker compose up .*", DEPLOYMENT)
    assert "--build" in up


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page for page in PAGES if f"({page.relative_to(ROOT)})" not in readme] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
