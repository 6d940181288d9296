"""What granian runs in each web worker: the site, kept apart from slow clients.

A request's body is read before its turn, and its answer is sent after it. A download takes a turn
for each piece, so while it waits for its reader it holds neither a turn nor a connection.
"""

import gc
import logging
import re
import resource
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from itertools import count
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.db import Error, connection
from django.http import FileResponse, StreamingHttpResponse

from casino.serving import bodies, stalls
from casino.serving.crowds import FOR_A_CROWD, SharedAnswers
from casino.serving.turns import SLOW, Lane, Turns

logger = logging.getLogger(__name__)

ABREAST = 2
"""How many spins, and how many pages, run at once while none of them is slow."""

_is_spin = re.compile(r"/(spins|slip)/$|^/healthz$").search
_DOWNLOAD_PIECE = 64 * 1024


def start() -> WSGIApplication:
    application = _load_site()
    # A spin lets go of the interpreter at each statement, and waits this long for a busy page.
    sys.setswitchinterval(0.001)
    with suppress(ValueError, OSError):  # the usual 1,024 files are fewer than a worker's clients
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    learn_the_name()
    worker = Worker(application)
    threading.Thread(target=worker.keep_watch, name="watch", daemon=True).start()
    return worker


def _load_site() -> WSGIApplication:
    """All of it, views too. What loads stays for good, so the collector need never look at it."""
    gc.disable()
    from casino.wsgi import application

    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    gc.enable()
    return application


def learn_the_name() -> None:
    """Read the site's profile, for error pages that come before any page that reads it."""
    from casino.brand import profile  # it needs Django to be set up

    with suppress(Error):
        profile()
    connection.close()


class Worker:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._turns = Turns(most=settings.WEB_THREADS, abreast=ABREAST)
        self._watch = stalls.Watch()
        self._shared_answers = SharedAnswers(self._answer)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("CONTENT_LENGTH") or "HTTP_TRANSFER_ENCODING" in environ:
            # WSGI has no way to answer a request whose thread is stuck. granian's caller has.
            protocol = sys._getframe(1).f_locals["proto"]
            if failure := self._receive(environ, protocol):
                start_response(failure, [("Connection", "close")])
                return []
        return self._shared_answers(environ, start_response)

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._turns.taken(_lane_of(environ)):
            response: Any = self._application(environ, start_response)
            if not response.streaming:
                response.close()
                return [response.content]
            connection.close_if_unusable_or_obsolete()
        if isinstance(response, FileResponse):
            return response
        return _Download(response, self._turns)

    def _receive(self, environ: WSGIEnvironment, protocol: Any) -> str | None:
        """Read the body. Returns the status to answer with, if that failed."""
        environ["wsgi.input"] = self._watch.upload(environ["wsgi.input"], protocol)
        try:
            bodies.receive(environ)
        except (EOFError, TimeoutError):
            return "400 Bad Request"
        except OSError as error:
            logger.warning("A request's body could not be kept: %s", error)
            return "503 Service Unavailable"
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        return None

    def keep_watch(self) -> None:
        for tick in count():
            time.sleep(SLOW)
            self._turns.pass_the_slow()
            if tick % 20 == 0:
                try:
                    self._watch.cut_off_the_stalled()
                except OSError as error:  # out of files, most likely
                    logger.warning("Could not look for stalled clients: %s", error)


def _lane_of(environ: WSGIEnvironment) -> Lane:
    if FOR_A_CROWD in environ:
        return Lane.CROWDS
    return Lane.SPINS if _is_spin(environ["PATH_INFO"]) else Lane.PAGES


class _Download:
    def __init__(self, response: StreamingHttpResponse, turns: Turns) -> None:
        self._response, self._turns = response, turns
        self._parts = iter(response)

    def __iter__(self) -> Iterator[bytes]:
        while piece := self._next_piece():
            yield piece

    def _next_piece(self) -> bytes:
        piece = bytearray()
        with self._turns.taken(Lane.DOWNLOADS):
            try:
                for part in self._parts:
                    piece += part
                    if len(piece) >= _DOWNLOAD_PIECE:
                        break
            finally:
                connection.close_if_unusable_or_obsolete()
        return bytes(piece)

    def close(self) -> None:
        self._response.close()
