"""Cuts off clients that stop sending or reading. granian has a timeout only for headers."""

import logging
import os
import socket
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

logger = logging.getLogger(__name__)

PATIENCE = 40
"""Seconds for which a client may keep the server waiting."""

_UNSENT_MOST = 128 * 1024
# Linux's `struct tcp_info`: segments in flight, bytes acknowledged and bytes not yet sent.
_TCP_INFO = struct.Struct("=24xI92xQ16xI")


class Upload:
    """A request's body, which is watched while a thread waits for the next piece of it."""

    def __init__(self, stream: Any, protocol: Any, waiting: dict["Upload", float]) -> None:
        self._stream, self._protocol, self._waiting = stream, protocol, waiting

    def read(self, size: int) -> bytes:
        self._waiting[self] = time.monotonic()
        try:
            piece: bytes = self._stream.read(size)
        finally:
            is_cut_off = self._waiting.pop(self, None) is None
        if is_cut_off:
            raise TimeoutError
        return piece

    def cut_off(self) -> None:
        """granian closes a connection in mid-request only if its answer ends too soon."""
        no_body = (piece for piece in list[bytes]())
        self._protocol.response_iter(408, [("Content-Length", "1")], no_body)


class Watch:
    """What one web worker is waiting for. Call `cut_off_the_stalled` every second or so."""

    def __init__(self) -> None:
        self._uploads: dict[Upload, float] = {}
        self._downloads: dict[tuple[Any, int], float] = {}
        self._port = 0

    def upload(self, stream: Any, protocol: Any) -> Upload:
        return Upload(stream, protocol, self._uploads)

    def cut_off_the_stalled(self) -> None:
        now = time.monotonic()
        for upload, since in self._uploads.copy().items():
            if now - since > PATIENCE and self._uploads.pop(upload, None) is not None:
                logger.info("A client was cut off: it had stopped sending.")
                upload.cut_off()
        if sys.platform == "linux":
            self._check_downloads(now)

    def _check_downloads(self, now: float) -> None:
        """Only the kernel can tell slow from stalled: its buffers hide minutes of slow reading."""
        before, self._downloads = self._downloads, {}
        for client in _own_sockets():
            with suppress(OSError):
                if not self._is_client(client):
                    continue
                info = client.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
                in_flight, acknowledged, unsent = _TCP_INFO.unpack(info)
                if not (in_flight or unsent):
                    continue
                progress = (client.getpeername(), acknowledged)
                since = self._downloads[progress] = before.get(progress, now)
                if now - since > PATIENCE:
                    logger.info("A client was cut off: it had stopped reading.")
                    # A reset, as a polite close would queue behind all that is unread.
                    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                    client.shutdown(socket.SHUT_RDWR)

    def _is_client(self, own: socket.socket) -> bool:
        if own.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN):
            self._port = own.getsockname()[1]
            # Clients inherit it. Otherwise megabytes are made for one that reads nothing.
            own.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_MOST)
            return False
        return bool(own.getsockname()[1] == self._port)


def _own_sockets() -> Iterator[socket.socket]:
    for number in map(int, os.listdir("/proc/self/fd")):  # noqa: PTH208
        try:
            # Borrowed, never copied: closing a copy of SQLite's file would drop its locks.
            borrowed = socket.socket(fileno=number)
        except OSError:
            continue
        try:
            if borrowed.family in (socket.AF_INET, socket.AF_INET6):
                yield borrowed
        finally:
            borrowed.detach()
