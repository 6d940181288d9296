"""A load generator that costs little beside the server: one kept-alive connection per player."""

import asyncio
import re
import statistics
import time
import uuid
from dataclasses import dataclass


@dataclass(frozen=True)
class Call:
    path: str
    body: bytes
    content_type: str = "application/json"
    headers: str = ""


@dataclass(frozen=True)
class Run:
    per_second: float
    p50: float
    p99: float
    count: int
    cpu: float = 0
    """Milliseconds for each request, in the server and the database."""


def measure(port, players, call, *, seconds, every=0):
    """Each of `players` (their cookies) repeats the call for so long. Any refusal is an error.

    With `every`, each makes one call in so many seconds, and they take turns.
    """

    async def everyone():
        deadline = time.perf_counter() + seconds
        loops = (
            _repeat(port, each, call, deadline, every, first=every * n / len(players))
            for n, each in enumerate(players)
        )
        return await asyncio.gather(*loops)

    started = time.perf_counter()
    waits = [wait for each in asyncio.run(everyone()) for wait in each]
    elapsed = time.perf_counter() - started
    cuts = statistics.quantiles(waits, n=100, method="inclusive")
    return Run(len(waits) / elapsed, cuts[49] * 1000, cuts[98] * 1000, len(waits))


async def _repeat(port, cookies, call, deadline, every, *, first):
    head = (
        f"POST {call.path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n{call.headers}"
        f"Cookie: {'; '.join(f'{name}={value}' for name, value in cookies.items())}\r\n"
        f"X-CSRFToken: {cookies['csrftoken']}\r\nContent-Type: {call.content_type}\r\n"
        f"Content-Length: {len(call.body)}\r\nIdempotency-Key: "
    )
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    waits = []
    await asyncio.sleep(first)
    while (sent := time.perf_counter()) < deadline:
        writer.write(f"{head}{uuid.uuid4()}\r\n\r\n".encode() + call.body)
        headers = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 60)
        length = int(re.search(rb"content-length: (\d+)", headers, re.IGNORECASE)[1])
        body = await reader.readexactly(length)
        if not headers.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{call.path}: {headers.splitlines()[0]} {body[:300]}")
        waits.append(time.perf_counter() - sent)
        if every:
            await asyncio.sleep(min(sent + every, deadline) - time.perf_counter())
    writer.close()
    return waits
