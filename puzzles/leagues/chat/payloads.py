"""A message in each service's own form, such that no name is formatted, linked or pinged."""

from html import escape
from typing import NotRequired, TypedDict

from django.utils.translation import gettext

from puzzles.leagues.chat.messages import Message

_SUPPRESS_EMBEDS = 1 << 2


class SlackText(TypedDict):
    type: str
    text: str
    emoji: NotRequired[bool]


class SlackBlock(TypedDict):
    type: str
    text: SlackText


class SlackPayload(TypedDict):
    text: str
    blocks: list[SlackBlock]
    unfurl_links: bool


class DiscordPayload(TypedDict):
    content: str
    allowed_mentions: dict[str, list[str]]
    flags: int


def for_slack(message: Message) -> SlackPayload:
    # Slack wants just &, < and > escaped, in every kind of text.
    body = escape(message.body, quote=False)
    label = escape(gettext("See the full table"), quote=False)
    parts: list[SlackText] = [
        {"type": "plain_text", "text": body, "emoji": False},
        {"type": "mrkdwn", "text": f"<{message.link}|{label}>"},
    ]
    return {
        # For notifications, and chats that know no blocks.
        "text": f"```\n{body}\n```\n{message.link}",
        "blocks": [{"type": "section", "text": part} for part in parts],
        "unfurl_links": False,
    }


def for_discord(message: Message) -> DiscordPayload:
    return {
        "content": f"```\n{message.body}\n```\n{message.link}",
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }
