"""Which addresses the site will post to. Nothing here connects, and no refusal quotes one."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from django.conf import settings
from django.utils.translation import gettext, ngettext

from puzzles.core.errors import Invalid
from puzzles.models.chat import MAX_ADDRESS_LENGTH

SLACK_HOSTS = ("hooks.slack.com", "hooks.slack-gov.com")
DISCORD_HOST = "discord.com"
# Discord's former name and its test builds hand out addresses that work at the present one.
_DISCORD_ALIASES = ("discordapp.com", "ptb.discord.com", "canary.discord.com")

# Far less than a URL may hold, so that no two parsers can disagree about the host.
_ADDRESS = re.compile(
    r"https://(?P<host>[a-z0-9.-]+(:[0-9]{1,5})?)"
    r"(?P<path>(/[\w~-][\w.~-]*)*)/?(\?(?P<query>[\w.~=&%-]*))?",
    re.ASCII | re.IGNORECASE,
)
_SLACK_PATH = re.compile(r"/services(/[\w-]+){3}")
_DISCORD_PATH = re.compile(r"/api(/v[0-9]+)?/webhooks/[0-9]+/[\w-]+")
_THREAD = re.compile(r"(?:^|&)(thread_id=[0-9]+)(?:&|$)")


class Service(StrEnum):
    """Whose form of post an address takes."""

    SLACK = "slack"
    DISCORD = "discord"


@dataclass(frozen=True)
class Address:
    service: Service
    url: str = field(repr=False)


def checked(text: str) -> Address:
    """In one spelling, which reads the same when it is checked again."""
    if len(text := text.strip()) > MAX_ADDRESS_LENGTH:
        detail = ngettext(
            "A webhook’s address can have at most %(count)d character.",
            "A webhook’s address can have at most %(count)d characters.",
            MAX_ADDRESS_LENGTH,
        )
        raise _refusal(detail % {"count": MAX_ADDRESS_LENGTH})
    if not text.lower().startswith("https://"):
        raise _refusal(gettext("A webhook’s address must begin with https://."))
    if not (parts := _ADDRESS.fullmatch(text)):
        raise _refusal(
            gettext("That is not a webhook’s address. Copy it again, whole, from the chat.")
        )
    host, path, query = parts["host"].lower().removesuffix(":443"), parts["path"], parts["query"]
    if host in SLACK_HOSTS:
        if not _SLACK_PATH.fullmatch(path):
            raise _refusal(
                gettext("Slack’s incoming webhooks have /services/ and then three more parts.")
            )
        return Address(Service.SLACK, f"https://{host}{path}")
    if host in (DISCORD_HOST, *_DISCORD_ALIASES):
        if not _DISCORD_PATH.fullmatch(path):
            raise _refusal(
                gettext("Discord’s webhooks have /api/webhooks/, a number and then a token.")
            )
        return _at_discord(DISCORD_HOST, path, query)
    if host not in settings.WEBHOOK_HOSTS:
        raise _refusal(
            gettext(
                "This site posts only to Slack (hooks.slack.com), Discord (discord.com) "
                "and any host that its operator has listed."
            )
        )
    if _DISCORD_PATH.fullmatch(path):
        return _at_discord(host, path, query)
    # Other chats copy Slack's form.
    return Address(Service.SLACK, f"https://{host}{text[parts.end('host') :]}")


def _at_discord(host: str, path: str, query: str | None) -> Address:
    thread = _THREAD.search(query or "")
    return Address(Service.DISCORD, f"https://{host}{path}{f'?{thread[1]}' if thread else ''}")


def _refusal(detail: str) -> Invalid:
    return Invalid("bad_webhook", detail)
