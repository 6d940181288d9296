"""ZIP files that are sent while they are written, so that their size does not matter."""

import zipfile
from collections.abc import Iterable, Iterator

from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

Member = tuple[str, Iterable[str]]
"""A file's name, and its text in pieces."""


def zip_response(filename: str, members: Iterable[Member]) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        filter(None, _zipped(members)),
        content_type="application/zip",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


class _Outlet:
    """A file that cannot seek, which makes `zipfile` write strictly forwards."""

    def __init__(self) -> None:
        self.waiting: list[bytes] = []

    def write(self, data: bytes) -> int:
        self.waiting.append(data)
        return len(data)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def drain(self) -> bytes:
        waiting, self.waiting = self.waiting, []
        return b"".join(waiting)


def _zipped(members: Iterable[Member]) -> Iterator[bytes]:
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w") as archive:
        for name, pieces in members:
            entry = zipfile.ZipInfo(name, timezone.localtime().timetuple()[:6])
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w", force_zip64=True) as file:
                for piece in pieces:
                    file.write(piece.encode())
                    yield outlet.drain()
    yield outlet.drain()
