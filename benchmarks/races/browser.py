"""A browser's requests and its stream, light enough that hundreds share a core with the site."""

import asyncio
import json
import secrets
import time
import zlib
from functools import lru_cache
from urllib.parse import urljoin

TIMEOUT_SECONDS = 30


class Refused(Exception):
    pass


async def in_tens(jobs):
    """The jobs' results. Ten at a time, as people trickle in."""
    jobs, results = list(jobs), []
    for start in range(0, len(jobs), 10):
        results += await asyncio.gather(*jobs[start : start + 10])
    return results


class Browser:
    def __init__(self, port, cookies=None, address="127.0.0.1"):
        self.address = address
        self.port = port
        self.cookies = cookies or {"csrftoken": secrets.token_hex(16)}
        # When each event arrived, and the race that it held.
        self.heard = []
        self.streamed_bytes = 0
        self._spare = []
        self._stream = None

    async def ask(self, path, body=None):
        """A POST if there is a body. Like a browser, it keeps a connection for a while."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while True:
                is_reused = bool(self._spare)
                connection = self._spare.pop() if is_reused else await self._connect()
                try:
                    status, headers = await self._begin(*connection, path, body)
                    break
                except (asyncio.IncompleteReadError, ConnectionError):
                    # The server may close an idle connection at any moment. A browser asks again.
                    connection[1].close()
                    if not is_reused:
                        raise
            content = await connection[0].readexactly(int(headers["content-length"]))
        self._spare.append(connection)
        if headers.get("content-encoding") == "gzip":
            content = zlib.decompress(content, wbits=31)
        if status == 503:
            # The site's pages also try again when it is busy.
            await asyncio.sleep(1)
            return await self.ask(path, body)
        if status >= 400:
            raise Refused(f"{status} {content[:200]}")
        return json.loads(content)

    async def listen(self, code):
        """Returns once the stream's first event is here."""
        reader, writer = await self._connect()
        status, _ = await self._begin(reader, writer, f"races/{code}/events/?gzip=1", None)
        if status != 200:
            raise Refused(f"{status} for a stream")
        events = self._events(reader)
        self.heard.append(await anext(events))

        async def hear_the_rest():
            async for event in events:
                self.heard.append(event)

        self._stream = asyncio.create_task(hear_the_rest()), writer

    @property
    def is_listening(self):
        return self._stream is not None and not self._stream[0].done()

    def hang_up(self):
        if self._stream:
            self._stream[0].cancel()
            self._stream[1].close()
        while self._spare:
            self._spare.pop()[1].close()

    async def _events(self, reader):
        unpacker, text = zlib.decompressobj(wbits=31), b""
        while size := int(await reader.readline(), 16):
            self.streamed_bytes += size
            text += unpacker.decompress((await reader.readexactly(size + 2))[:-2])
            *events, text = text.split(b"\n\n")
            for event in events:
                if data := event.partition(b"data: ")[2]:
                    yield time.monotonic(), _parsed(data)

    def _connect(self):
        return asyncio.open_connection("127.0.0.1", self.port, local_addr=(self.address, 0))

    async def _begin(self, reader, writer, path, body):
        content = "" if body is None else json.dumps(body)
        lines = [
            f"{'GET' if body is None else 'POST'} {urljoin('/api/v1/', path)} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            "Accept-Encoding: gzip",
            f"Cookie: {'; '.join(map('='.join, self.cookies.items()))}",
            f"X-CSRFToken: {self.cookies['csrftoken']}",
            "Content-Type: application/json",
            f"Content-Length: {len(content)}",
        ]
        writer.write("\r\n".join([*lines, "", content]).encode())
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = [line.split(": ", 1) for line in lines]
        for name, value in headers:
            if name == "set-cookie":
                self.cookies.update([value.partition(";")[0].split("=", 1)])
        return int(status.split()[1]), dict(headers)


# Every listener is sent the same event.
_parsed = lru_cache(maxsize=128)(json.loads)
