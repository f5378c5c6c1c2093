"""Which addresses are taken. These are only read: nothing here can connect."""

import pytest

from puzzles.core.errors import Invalid
from puzzles.leagues.chat.addresses import checked
from tokenflip_site import environment

SLACK = "https://hooks.slack.com/services/T0/B0/secret"
DISCORD = "https://discord.com/api/webhooks/12/secret-_9"


@pytest.fixture(autouse=True)
def _listed(settings):
    settings.WEBHOOK_HOSTS = ["chat.example.org", "other.example.org:8443"]


@pytest.mark.parametrize(
    ("text", "service", "url"),
    [
        (SLACK, "slack", SLACK),
        (f" {SLACK}/\n", "slack", SLACK),
        ("HTTPS://Hooks.Slack.com:443/services/T0/B0/secret", "slack", SLACK),
        (SLACK.replace("slack", "slack-gov"), "slack", SLACK.replace("slack", "slack-gov")),
        (DISCORD, "discord", DISCORD),
        (DISCORD.replace("discord", "discordapp"), "discord", DISCORD),
        (DISCORD.replace("discord", "canary.discord"), "discord", DISCORD),
        (f"{DISCORD}?wait=false&thread_id=7", "discord", f"{DISCORD}?thread_id=7"),
        ("https://chat.example.org/hooks/a?b=c", "slack", "https://chat.example.org/hooks/a?b=c"),
        ("https://other.example.org:8443/a/", "slack", "https://other.example.org:8443/a/"),
    ],
)
def test_an_ordinary_variant_reads_like_the_clean_address(text, service, url):
    address = checked(text)
    assert (address.service, address.url) == (service, url)
    assert checked(address.url) == address
    assert "secret" not in repr(address)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SLACK.replace("https", "http"), "must begin with https://"),
        (SLACK.removeprefix("https://"), "must begin with https://"),
        (SLACK + "x" * 500, "at most 500"),
        ("https://hooks.slack.com/triggers/T0/1/secret", "/services/"),
        ("https://discord.com/channels/1/secret", "/api/webhooks/"),
        (f"{DISCORD}/messages/1", "/api/webhooks/"),
        *(
            (SLACK.replace("hooks.slack.com", host), "posts only to")
            for host in (
                "hooks.slack.com.example.org",
                "nothooks.slack.com",
                "hooks.slack.com.",
                "hooks.slack.com:8443",
                "sub.chat.example.org",
                "chat.example.org:8443",
                "other.example.org",
                "localhost",
                "127.0.0.1",
            )
        ),
        *(
            (SLACK.replace("hooks.slack.com", host), "not a webhook’s address")
            for host in (
                "hooks.slack.com@example.org",
                "example.org\\@hooks.slack.com",
                "example.org#hooks.slack.com",
                "hooks.slac\N{KELVIN SIGN}.com",
                "hooks.slack.com\r\nHost: example.org",
                "hooks.slack.com/..",
                "[::1]",
            )
        ),
    ],
)
def test_a_refusal_names_the_cause_and_never_the_secret(text, cause):
    with pytest.raises(Invalid, match=cause) as refusal:
        checked(text)
    assert "secret" not in refusal.value.detail


def test_the_operator_lists_whole_hosts(monkeypatch):
    name = "TOKENFLIP_WEBHOOK_HOSTS"
    monkeypatch.setenv(name, "Chat.example.org:443, b.example.org:8443")
    assert environment.hosts_with_ports(name) == ["chat.example.org", "b.example.org:8443"]
    for bad in ("*", ".example.org", SLACK):
        monkeypatch.setenv(name, bad)
        with pytest.raises(environment.BadSetting, match="whole host names") as refusal:
            environment.hosts_with_ports(name)
        assert "secret" not in str(refusal.value)
