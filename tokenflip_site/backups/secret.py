"""Sessions are signed with the secret key, and a guest is nothing but a session."""

from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core import signing
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tokenflip_site.backups.archive import Header, replacing
from tokenflip_site.sessions import SessionStore

# More than one, so that a single damaged session proves nothing.
_SESSIONS_TRIED = 20


def generated_key() -> str | None:
    """The key, if it lives in the data folder. One from the environment stays out of backups."""
    path = _key_file()
    if path.exists() and path.read_text().strip() == settings.SECRET_KEY:
        return str(settings.SECRET_KEY)
    return None


def digest() -> str:
    return salted_hmac("tokenflip.backup", "", algorithm="sha256").hexdigest()


def adopt(header: Header) -> bool:
    """Take the backup's key if that is possible. Returns whether its sessions will open."""
    if header.secret_key_digest == digest():
        return True
    if header.secret_key is None or generated_key() is None:
        return False
    with replacing(_key_file()) as file:
        file.write(header.secret_key.encode())
    return True


def is_lost() -> bool:
    """Whether the key was generated, and is not the one that signed the latest sessions."""
    live = Session.objects.filter(expire_date__gt=timezone.now()).order_by("-expire_date")
    latest = list(live.values_list("session_data", flat=True)[:_SESSIONS_TRIED])
    return bool(latest and generated_key()) and not any(map(_is_signed_with_our_key, latest))


def _is_signed_with_our_key(session_data: str) -> bool:
    try:
        signing.loads(session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True


def _key_file() -> Path:
    return Path(settings.DATA_DIR, "secret_key")
