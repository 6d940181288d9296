"""Starting programs on loopback, and waiting for things."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FAIRWHEEL = [sys.executable, str(ROOT / "manage.py")]


def clean_environment():
    """The shell's environment without any setting of the site."""
    ours = ("FAIRWHEEL_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


def site_environment(**settings):
    """The environment of the site under test. A setting of None is left out."""
    merged = {**os.environ, "PYTHONPATH": str(ROOT), **settings}
    return {
        name: str(value)
        for name, value in merged.items()
        if value is not None and not name.startswith("DJANGO_")
    }


def fairwheel(*arguments, timeout=280, **settings):
    """Run the command to its end, on the test's own site unless `settings` name another."""
    return subprocess.run(
        [*FAIRWHEEL, *map(str, arguments)],
        env=site_environment(**settings),
        capture_output=True,
        text=True,
        timeout=timeout,
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, *, seconds=90):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition} was still false after {seconds} seconds")
        time.sleep(0.05)
    return value


def descendants(pid):
    """The command of each living process that this one started, at any depth, by its id."""
    parents, found = {pid}, {}
    table = _process_table()
    while more := {id: command for id, parent, command in table if parent in parents}:
        found |= more
        parents = more.keys()
    return found


def still_running(pids):
    return {id for id, _, _ in _process_table()} & {*pids}


def _process_table():
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,command="], text=True)
    rows = (line.split(None, 3) for line in listing.splitlines())
    return [(int(id), int(parent), rest) for id, parent, state, rest in rows if state[0] != "Z"]
