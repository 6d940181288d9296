"""An HTTP client that costs little beside the server: one kept-alive connection, and no parser."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

PATIENCE = 4
"""Seconds, after which the table's page gives a request up too."""

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


@dataclass
class Log:
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """Seconds, by the name of the call. Those that failed count too."""
    failures: Counter = field(default_factory=Counter)


class Connection:
    def __init__(self, port, log, cookies=None):
        self.port, self.log, self.streams = port, log, None
        self.headers = f"Host: 127.0.0.1:{port}\r\n"
        if cookies:
            self.headers += f"Cookie: {'; '.join(map('='.join, cookies.items()))}\r\n"
            self.headers += f"X-CSRFToken: {cookies['csrftoken']}\r\n"

    async def ask(self, name, method, path, body=b"", headers="", *, or_refused_as=None):
        """The body of a 200. Anything else gives None, and is a failure unless it was foreseen."""
        head = f"{method} {path} HTTP/1.1\r\n{self.headers}{headers}Content-Length: {len(body)}"
        sent = time.perf_counter()
        try:
            status, content = await asyncio.wait_for(
                self._exchange(f"{head}\r\n\r\n".encode() + body), PATIENCE
            )
        except (TimeoutError, OSError, EOFError) as error:
            self.close()
            status, content = type(error).__name__, b""
        self.log.waits[name].append(time.perf_counter() - sent)
        if status == "200":
            return content
        if not (or_refused_as and f'"{or_refused_as}"'.encode() in content):
            self.log.failures[f"{name}: {status} {content[:80].decode(errors='replace')}"] += 1
        return None

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None

    async def _exchange(self, request):
        if self.streams and self.streams[0].at_eof():  # the server ends idle connections
            self.close()
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        return head[9:12].decode(), await reader.readexactly(int(length[1]) if length else 0)
