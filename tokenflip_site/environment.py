"""Reads settings from the environment. A bad one is refused in one line that names it."""

import os
import re
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured

_SWITCH = {
    **dict.fromkeys(["on", "true", "yes", "1"], True),
    **dict.fromkeys(["off", "false", "no", "0"], False),
}
_HOST = re.compile(r"\*|\.?[a-z0-9][a-z0-9.-]*|\[[0-9a-f:.]+\]")
SYSTEM_ZONES = Path("/usr/share/zoneinfo")

names_read: set[str] = set()


class BadSetting(ImproperlyConfigured):
    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name}: {problem}")


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, which is how compose files pass on a missing one."""
    names_read.add(name)
    return os.environ.get(name, "").strip() or default


def switch(name: str, *, default: bool) -> bool:
    value = text(name)
    if value and value.lower() not in _SWITCH:
        raise BadSetting(name, f"must be on or off, not {value!r}.")
    return _SWITCH.get(value.lower(), default)


def one_of(name: str, choices: list[str]) -> str:
    """The first is the default."""
    value = text(name, choices[0])
    if value.lower() not in choices:
        raise BadSetting(name, f"must be one of {', '.join(choices)}, not {value!r}.")
    return value.lower()


def folder(name: str, default: Path) -> Path | None:
    """None if it is switched off."""
    value = text(name, "on")
    if value.lower() in _SWITCH:
        return default if _SWITCH[value.lower()] else None
    return Path(value).expanduser().resolve()


def whole_number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not re.fullmatch("[0-9]{1,9}", value):
        raise BadSetting(name, f"must be a whole number of up to 9 digits, not {value!r}.")
    return int(value)


def time_zone(name: str) -> str:
    value = text(name, "UTC")
    try:
        ZoneInfo(value)
    except (KeyError, ValueError, OSError):
        raise BadSetting(name, f"{value!r} is not a time zone such as Europe/Paris.") from None
    # Django looks for the zone in this folder alone, wherever there is one.
    if SYSTEM_ZONES.exists() and not (SYSTEM_ZONES / value).exists():
        raise BadSetting(
            name, f"{value!r} is not in {SYSTEM_ZONES}. Update the system's time zone data."
        )
    return value


def host_names(name: str) -> list[str]:
    hosts = _items(text(name).lower())
    for host in hosts:
        if not _HOST.fullmatch(host):
            raise BadSetting(
                name, f"{host!r} is not a host name. Leave out the scheme, port and path."
            )
    return hosts


def hosts_with_ports(name: str) -> list[str]:
    hosts = _items(text(name).lower())
    for host in hosts:
        if not re.fullmatch("[a-z0-9][a-z0-9.-]*(:[0-9]{1,5})?", host):
            raise BadSetting(
                name, "takes whole host names, as chat.example.org or chat.example.org:8443."
            )
    return [host.removesuffix(":443") for host in hosts]


def networks(name: str, default: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(item, strict=False) for item in _items(text(name, default))]
    except ValueError as error:
        raise BadSetting(name, f"{error}.") from None


def secret(name: str) -> str:
    value = text(name)
    if value and (len(value) < 50 or len(set(value)) < 5):
        raise BadSetting(name, "must be 50 or more random characters.")
    return value


def refuse_misspellings() -> None:
    """Only near misses, because platforms add variables of their own, such as TOKENFLIP_PORT."""
    for name in sorted(os.environ.keys() - names_read):
        if name.startswith("TOKENFLIP_") and (meant := get_close_matches(name, names_read, 1, 0.9)):
            raise BadSetting(name, f"there is no such setting. Did you mean {meant[0]}?")


def _items(value: str) -> list[str]:
    return value.replace(",", " ").split()
