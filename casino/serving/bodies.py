"""How large a request's body may be, and reading it whole before Django sees the request."""

import io
import tempfile
from collections.abc import Callable
from typing import TypeVar
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import get_path_info
from django.urls import Resolver404, resolve

View = TypeVar("View")

PIECE = 16 * 1024


class _Body(tempfile.SpooledTemporaryFile[bytes]):
    def __del__(self) -> None:
        """Nobody closes a request's input, so it goes quietly with the request."""
        self.close()


def accepts_body(most: int) -> Callable[[View], View]:
    """Let a view, or a view class, take a body of up to `most` bytes, for a file's upload."""

    def mark(view: View) -> View:
        view.body_limit = most  # type: ignore[attr-defined]
        return view

    return mark


def broken_limit(path: str, size: int) -> int | None:
    """The limit that a body of this size breaks at this path, if any."""
    usual: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if size <= usual:
        return None
    try:
        view = resolve(path).func
    except Resolver404:
        return usual
    limit = getattr(view, "body_limit", None) or getattr(
        getattr(view, "view_class", None), "body_limit", usual
    )
    return limit if size > limit else None


def receive(environ: WSGIEnvironment) -> None:
    """Replace the request's input by a copy of its body, and set its length.

    Reading stops at the limit, and `casino.middleware.limit_size` then refuses the request. A large
    body goes to a file. Raises `EOFError` if the client sends less than it declared.
    """
    stream, path = environ["wsgi.input"], get_path_info(environ)
    is_chunked = "HTTP_TRANSFER_ENCODING" in environ
    declared = 0 if is_chunked else int(environ.get("CONTENT_LENGTH") or 0)
    if broken_limit(path, declared):
        environ["wsgi.input"] = io.BytesIO()
        return
    body = _Body(max_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE + PIECE)
    size = 0
    if is_chunked:
        while not broken_limit(path, size) and (piece := stream.read(PIECE)):
            size += body.write(piece)
    while size < declared:
        if not (piece := stream.read(min(PIECE, declared - size))):
            raise EOFError
        size += body.write(piece)
    body.seek(0)
    environ.update({"wsgi.input": body, "CONTENT_LENGTH": str(size)})
