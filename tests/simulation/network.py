"""The way to the servers, on which requests are doubled, answers lost, and clients give up."""

import json
import threading
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.client import HTTPConnection, HTTPException
from typing import Any, NamedTuple

DOUBLED, DROPPED, GIVEN_UP = 0.15, 0.1, 0.1


class Answer(NamedTuple):
    status: int
    body: Any
    at: datetime


@dataclass
class Request:
    """One thing that a player wants, however often it is sent."""

    kind: str
    method: str
    path: str
    body: dict | None = None
    key: str = ""
    sent_at: list[datetime] = field(default_factory=list)
    """Of each copy that reached a server."""
    answers: list[Answer] = field(default_factory=list)
    in_doubt: bool = False
    """A copy went unanswered, so it may have been carried out, even after a refusal."""

    @property
    def accepted(self):
        return [answer for answer in self.answers if answer.status < 300]

    @property
    def refusal(self):
        return None if self.accepted or not self.answers else self.answers[0].body.get("code")


class Network:
    def __init__(self, ports, stop):
        self.ports, self.stop = ports, stop
        self.mishaps, self.acknowledged = Counter(), 0
        self._counting = threading.Lock()

    def deliver(self, request, headers, chance):
        """Send it until it is answered, or the client gives up."""
        headers = headers | {"Content-Type": "application/json", "Idempotency-Key": request.key}
        while not (request.answers or self.stop.is_set()):
            ports = chance.sample(self.ports, 2 if chance.random() < DOUBLED else 1)
            self._count("doubled", len(ports) - 1)
            copies = [self._send(request, headers, port) for port in ports]
            for connection in filter(None, copies):
                with closing(connection):
                    if chance.random() < DROPPED:
                        time.sleep(chance.uniform(0, 0.03))
                        self._doubt(request, "answer dropped")
                    else:
                        self._receive(request, connection)
            if not request.answers:
                if chance.random() < GIVEN_UP:
                    self._count("given up")
                    return
                time.sleep(0.1)

    def _send(self, request, headers, port):
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        body = None if request.body is None else json.dumps(request.body).encode()
        try:
            connection.request(request.method, f"/api/v1/{request.path}", body, headers)
        except ConnectionRefusedError:
            self._count("server down")
        except OSError:
            self._doubt(request, "cut off")
        else:
            request.sent_at.append(datetime.now(UTC))
            return connection
        return connection.close()

    def _receive(self, request, connection):
        try:
            response = connection.getresponse()
            content = response.read()
        except (OSError, HTTPException):
            self._doubt(request, "cut off")
            return
        is_json = response.getheader("Content-Type") == "application/json"
        body = json.loads(content) if is_json else {"code": "not JSON", "text": content[:200]}
        if (response.status, body.get("code")) == (503, "busy"):
            self._doubt(request, "busy")
            return
        request.answers.append(Answer(response.status, body, datetime.now(UTC)))
        with self._counting:
            self.acknowledged += response.status == 201

    def _doubt(self, request, mishap):
        request.in_doubt = True
        self._count(mishap)

    def _count(self, mishap, times=1):
        with self._counting:
            self.mishaps[mishap] += times
