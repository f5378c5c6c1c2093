"""The site's signing key, and checking a browser's keys. All are in URL-safe base64.

`cryptography` is imported on use, since most web processes never need it.
"""

from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from puzzles.core.errors import Invalid
from puzzles.models.reminders import PushKey

_AUTH_BYTES = 16
_POINT_BYTES = 65


def signing_key() -> PushKey:
    return PushKey.objects.first() or _make_signing_key()


def _make_signing_key() -> PushKey:
    from cryptography.hazmat.primitives.asymmetric import ec  # noqa: PLC0415
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat  # noqa: PLC0415

    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    pair = {
        "private": urlsafe_base64_encode(key.private_numbers().private_value.to_bytes(32)),
        "public": urlsafe_base64_encode(public),
    }
    # With a fixed id, two first requests at once end up with the same key.
    return PushKey.objects.get_or_create(pk=1, defaults=pair)[0]


def checked(p256dh: str, auth: str) -> tuple[str, str]:
    """A browser's keys in one spelling, if a message can be encrypted to them."""
    from cryptography.hazmat.primitives.asymmetric import ec  # noqa: PLC0415

    refusal = Invalid(
        "bad_subscription",
        "A subscription's p256dh must be an uncompressed P-256 point, and its auth 16 bytes.",
    )
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise refusal from None
    if (len(point), len(secret)) != (_POINT_BYTES, _AUTH_BYTES):
        raise refusal
    return urlsafe_base64_encode(point), urlsafe_base64_encode(secret)
