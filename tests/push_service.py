"""A push service on loopback, and a browser's side of a subscription to it."""

import json

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode

from tests.chat_server import SECRET, ChatServer

_KEY, _AUTH = ec.derive_private_key(2027, ec.SECP256R1()), bytes(range(16))


def subscription_at(endpoint):
    point = _KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(_AUTH)}
    return {"endpoint": endpoint, "expirationTime": None, "keys": keys}


class PushService(ChatServer):
    def subscription(self, name="phone"):
        return subscription_at(f"https://{self.host}/{SECRET}/{name}")

    def read(self, headers, body):
        plain = http_ece.decrypt(
            body, private_key=_KEY, auth_secret=_AUTH, version=headers["Content-Encoding"]
        )
        return {"headers": headers, "message": json.loads(plain)}

    @property
    def texts(self):
        return [push["message"]["body"] for _, push in self.requests]

    @property
    def devices(self):
        return sorted(path.rpartition("/")[2] for path, _ in self.requests)
