"""Where the site listens, and the names by which it can be reached."""

import errno
import re
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException

import psutil
from django.core.management import CommandError

WILDCARDS = {"0.0.0.0", "::"}


def address_of(host: str) -> str:
    """granian binds to addresses alone, and people type `localhost`."""
    return host if ":" in host else socket.gethostbyname(host)


def check_address(host: str, port: int) -> None:
    """Try the port first, because granian would share a busy one without a word."""
    if not 0 < port < 65536:
        raise CommandError(f"The port must be from 1 to 65535, not {port}.", returncode=2)
    if not re.fullmatch(r"[\w:-]{1,63}(\.[\w-]{1,63})*", host, re.ASCII):
        raise CommandError(f"--host must be an address or a name, not {host!r}.", returncode=2)
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Pick another with --port, or PORT= for make run."
        else:
            message = f"Cannot listen on {host} port {port}: {error.strerror}."
        raise CommandError(message, returncode=2) from error


def reachable_hosts(host: str) -> list[str]:
    """The addresses to type into a browser, this computer's own first."""
    if host not in WILDCARDS:
        return [f"[{host}]" if ":" in host else host]
    addresses = {
        address.address
        for interface in psutil.net_if_addrs().values()
        for address in interface
        if address.family == socket.AF_INET
    }
    return ["[::1]" if ":" in host else "127.0.0.1", *sorted(addresses - {"127.0.0.1"})]


def urls(host: str, port: int) -> list[str]:
    return [f"http://{name}:{port}/" for name in reachable_hosts(host)]


def host_names(host: str) -> list[str]:
    if host not in WILDCARDS:
        return reachable_hosts(host)
    # A browser can send only the plain part of a computer's name.
    own = re.findall("^[a-z0-9][a-z0-9.-]*", socket.gethostname().lower().removesuffix(".local"))
    return [*reachable_hosts(host), "0.0.0.0", *own, *(f"{name}.local" for name in own)]


def answers(host: str, port: int) -> bool:
    with closing(HTTPConnection(reachable_hosts(host)[0].strip("[]"), port, 5)) as connection:
        try:
            connection.request("GET", "/healthz", headers={"Host": "localhost"})
            connection.getresponse().read()
        except (OSError, HTTPException):
            return False
    return True
