"""One answer for a crowd that keeps asking the same public question, as a proxy's cache gives.

Everyone at a shared table polls its state. A worker that is asked often works it out a few times a
second, and hands out copies in between, which cost no turn and no statement. One that is asked
seldom answers afresh each time. A view opts in with `s-maxage`, which no copy outlives.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

__all__ = ["FOR_A_CROWD", "SharedAnswers"]

CROWD = 20
"""Requests within a second, to one worker."""
FRESH = 0.25
"""Seconds after which one of the crowd fetches a new answer, while the rest still get the old."""
OLDEST = 1
PATIENCE = 1
"""Seconds that a request waits for another's answer, before it asks for its own."""
MOST_QUESTIONS = 500
FOR_A_CROWD = "fairwheel.for_a_crowd"
"""A key in the environ of the request that fetches a new answer. It should wait for no other."""

_SHAREABLE = f"s-maxage={OLDEST}"
_PARTS_OF_A_QUESTION = ("HTTP_HOST", "HTTP_X_FORWARDED_PROTO", "PATH_INFO", "QUERY_STRING")

Headers = list[tuple[str, str]]


@dataclass(frozen=True)
class _Answer:
    asked_at: float
    status: str
    headers: Headers
    body: list[bytes]


@dataclass
class _Question:
    answer: _Answer
    times: deque[float] = field(default_factory=lambda: deque(maxlen=CROWD))
    renewing: threading.Lock = field(default_factory=threading.Lock)


class SharedAnswers:
    """WSGI middleware. A request with a cookie always goes through."""

    def __init__(
        self, application: WSGIApplication, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._application, self._clock = application, clock
        self._questions: dict[tuple[str, ...], _Question] = {}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not _is_anonymous_read(environ):
            return self._application(environ, start_response)
        key, now = tuple(environ.get(name, "") for name in _PARTS_OF_A_QUESTION), self._clock()
        if (question := self._questions.get(key)) is None:
            return self._ask(key, environ, start_response)
        question.times.append(now)
        if len(question.times) < CROWD or now - question.times[0] >= 1:
            return self._ask(key, environ, start_response)
        # With no copy to give, the crowd waits for one of them: all asking would only slow it more.
        patience = PATIENCE if self._age_of(question) >= OLDEST else 0
        if self._age_of(question) >= FRESH and question.renewing.acquire(timeout=patience):
            try:
                if self._age_of(question) >= FRESH:
                    environ[FOR_A_CROWD] = True
                    return self._ask(key, environ, start_response)
            finally:
                question.renewing.release()
        if self._age_of(question) >= OLDEST:
            return self._ask(key, environ, start_response)
        answer = question.answer
        start_response(answer.status, list(answer.headers))
        return answer.body

    def _age_of(self, question: _Question) -> float:
        return self._clock() - question.answer.asked_at

    def _ask(
        self, key: tuple[str, ...], environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        asked_at, started = self._clock(), list[tuple[str, Headers]]()

        def start(status: str, headers: Headers, *more: Any) -> Any:
            started.append((status, headers))
            return start_response(status, headers, *more)

        body = self._application(environ, start)
        if isinstance(body, list) and started and _may_be_shared(*started[-1]):
            self._keep(key, _Answer(asked_at, *started[-1], body))
        return body

    def _keep(self, key: tuple[str, ...], answer: _Answer) -> None:
        if len(self._questions) >= MOST_QUESTIONS:
            self._questions.clear()
        question = self._questions.setdefault(key, _Question(answer))
        if answer.asked_at > question.answer.asked_at:
            question.answer = answer


def _is_anonymous_read(environ: WSGIEnvironment) -> bool:
    return environ["REQUEST_METHOD"] == "GET" and "HTTP_COOKIE" not in environ


def _may_be_shared(status: str, headers: Headers) -> bool:
    named = {name.lower(): value for name, value in headers}
    directives = named.get("cache-control", "").split(", ")
    return status.startswith("200") and _SHAREABLE in directives and "set-cookie" not in named
