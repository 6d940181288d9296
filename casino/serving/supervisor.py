"""Runs child processes, restarts those that die, and stops them all on SIGINT or SIGTERM."""

import logging
import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

logger = logging.getLogger(__name__)

GRACE = 10
"""Seconds that the children have to finish their work, once told to stop."""
RESTART_GAP = 2

# Its input is a pipe from this process, which closes however this process ends, SIGKILL included.
_LIFELINE = ["/bin/sh", "-c", "read _; kill -s KILL 0"]
# Python looks for modules in the working folder first, and the operator's may hold anything.
_CODE = Path(__file__).resolve().parents[2]


@dataclass
class Child:
    name: str
    command: list[str]
    before: Callable[[], None] | None = None
    process: subprocess.Popen[bytes] = field(init=False)
    lifeline: subprocess.Popen[bytes] = field(init=False)
    started_at: float = field(init=False)

    def start(self, environment: Mapping[str, str]) -> None:
        if self.before:
            self.before()
        # In a group of its own, so that its own children can be ended with it.
        self.process = subprocess.Popen(  # noqa: S603
            self.command, env=environment, cwd=_CODE, stdin=subprocess.DEVNULL, process_group=0
        )
        self.lifeline = subprocess.Popen(  # noqa: S603
            _LIFELINE, stdin=subprocess.PIPE, process_group=self.process.pid
        )
        self.started_at = time.monotonic()

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.lifeline.communicate()


def supervise(children: list[Child], environment: Mapping[str, str]) -> None:
    received: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        is_under_nohup = stop == signal.SIGHUP and signal.getsignal(stop) == signal.SIG_IGN
        if not is_under_nohup:
            signal.signal(stop, lambda number, _: received.append(number))
    started: list[Child] = []
    try:
        for child in children:
            child.start(environment)
            started.append(child)
        while not received:
            for child in children:
                _restart_if_dead(child, environment)
            time.sleep(0.1)
    finally:
        _stop(started)


def _restart_if_dead(child: Child, environment: Mapping[str, str]) -> None:
    status = child.process.poll()
    if status is not None and time.monotonic() - child.started_at > RESTART_GAP:
        logger.warning("The %s stopped with status %s. Starting it again.", child.name, status)
        child.kill()
        child.start(environment)


def _stop(children: list[Child]) -> None:
    for child in children:
        child.process.terminate()
    deadline = time.monotonic() + GRACE
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(max(0, deadline - time.monotonic()))
        child.kill()
