"""The OpenID Connect provider that the environment names, if any."""

import hashlib
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from tokenflip_site import environment
from tokenflip_site.environment import BadSetting

_ISSUER = "TOKENFLIP_OIDC_ISSUER"
_REQUIRED = (_ISSUER, "TOKENFLIP_OIDC_CLIENT_ID", "TOKENFLIP_OIDC_SECRET")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Provider:
    issuer: str
    client_id: str
    secret: str = field(repr=False)
    name: str

    @property
    def identity_prefix(self) -> str:
        """Stored before each person's id, since another issuer may give it to someone else."""
        return hashlib.sha256(self.issuer.encode()).hexdigest()[:12] + ":"


def from_environment() -> Provider | None:
    values = {name: environment.text(name) for name in (*_REQUIRED, "TOKENFLIP_OIDC_NAME")}
    given = [name for name, value in values.items() if value]
    if not given:
        return None
    if missing := [name for name in _REQUIRED if name not in given]:
        raise BadSetting(missing[0], f"must be set as well as {given[0]}.")
    issuer, client_id, secret, name = values.values()
    issuer = issuer.removesuffix("/.well-known/openid-configuration").rstrip("/")
    host = _host_of(issuer)
    return Provider(issuer, client_id, secret, name or host)


def _host_of(issuer: str) -> str:
    """Plain HTTP would let anyone on the way sign in as anyone, so it is for loopback alone."""
    try:
        parts = urlsplit(issuer)
        is_safe = parts.scheme == "https" or (
            parts.scheme == "http" and parts.hostname in _LOOPBACK
        )
        if is_safe and parts.hostname and parts.port != 0 and not (parts.query or parts.username):
            return parts.hostname
    except ValueError:
        pass
    raise BadSetting(_ISSUER, "must be an address such as https://id.example.org/realms/staff.")
