"""The connection between a browser and a site on loopback, which a test can cut or let hang."""

import select
import socket
import threading
from contextlib import suppress

from tests.services.site import free_port


class Line:
    def __init__(self, site_port):
        self.site_port, self.port = site_port, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.listener, self.sockets, self.hangs = None, [], False

    def connect(self):
        self.cut()
        self.listener = socket.create_server(("127.0.0.1", self.port))
        threading.Thread(target=self._accept, args=[self.listener], daemon=True).start()

    def hang(self):
        """Requests are taken, and never answered."""
        self.hangs = True

    def cut(self):
        """Connections are dropped, and new ones refused."""
        held, self.sockets = [self.listener, *self.sockets], []
        for one in filter(None, held):
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)
            one.close()
        self.listener, self.hangs = None, False

    def _accept(self, listener):
        with suppress(OSError):
            while True:
                near = listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self.site_port))
                self.sockets += [near, far]
                threading.Thread(
                    target=self._carry, args=[listener, near, far], daemon=True
                ).start()

    def _carry(self, listener, near, far):
        with near, far, suppress(OSError, ValueError):
            while True:
                source = select.select([near, far], [], [])[0][0]
                if not (data := source.recv(65536)) or listener is not self.listener:
                    return
                if not self.hangs:
                    (far if source is near else near).sendall(data)
