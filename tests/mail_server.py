"""A real SMTP server on loopback, which wants TLS and a password and can be made to misbehave."""

import asyncio
import email
import email.policy
import socket
import ssl
from contextlib import contextmanager

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

USER, PASSWORD = "flip", "mail-secret"


class MailServer:
    def __init__(self):
        self.inbox = []
        # By command, such as {"RCPT": "550 No such user"}. "hang" gives no reply at all.
        self.replies = {}
        self.authority = trustme.CA()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    async def _reply(self, command):
        if self.replies.get(command) == "hang":
            await asyncio.Event().wait()
        return self.replies.get(command, "250 OK")

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from = address
        return await self._reply("MAIL")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return await self._reply("RCPT")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        reply = await self._reply("DATA")
        if reply.startswith("250"):
            self.inbox.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return reply

    @contextmanager
    def running(self, *, starttls=True):
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.authority.issue_cert("127.0.0.1").configure_cert(tls)
        encryption = {"tls_context": tls, "require_starttls": True}
        controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            server_hostname="mail.test",
            ready_timeout=30,
            authenticator=_check_password,
            # aiosmtpd counts only STARTTLS as encryption.
            auth_required=starttls,
            auth_require_tls=starttls,
            **(encryption if starttls else {"ssl_context": tls}),
        )
        controller.start()
        try:
            yield self
        finally:
            controller.stop()


def _check_password(server, session, envelope, mechanism, sent):
    is_right = (sent.login.decode(), sent.password.decode()) == (USER, PASSWORD)
    return AuthResult(success=is_right, handled=False)
