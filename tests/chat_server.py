"""A real HTTPS server on loopback that stands in for a chat, and can be made to misbehave."""

import json
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme

SECRET = "s3cretT0ken"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        chat = self.server.chat
        payload = chat.read(self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        reply = chat.replies.pop(0) if chat.replies else (200, {})
        chat.requests.append((self.path, payload))
        if reply == "hang":
            chat.stopping.wait()
            return
        status, headers = reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(f"You called {self.path}".encode())

    def log_message(self, *_):
        pass


class ChatServer:
    def __init__(self):
        self.requests = []
        # For the next requests in turn: a status with its headers, or "hang". Then 200.
        self.replies = []
        self.stopping = threading.Event()
        self.authority = trustme.CA()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.chat = self
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.like_slack = f"https://{self.host}/hooks/{SECRET}"
        self.like_discord = f"https://{self.host}/api/webhooks/123/{SECRET}"

    def read(self, headers, body):
        assert headers["Content-Type"] == "application/json"
        return json.loads(body)

    @property
    def texts(self):
        """What each post in Slack's form shows."""
        return [payload["blocks"][0]["text"]["text"] for _, payload in self.requests]

    @contextmanager
    def running(self):
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.authority.issue_cert("127.0.0.1").configure_cert(tls)
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        try:
            with self.authority.cert_pem.tempfile() as self.certificate_file:
                yield self
        finally:
            self.stopping.set()
            self._server.shutdown()
            self._server.server_close()
