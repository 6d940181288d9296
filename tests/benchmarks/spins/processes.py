"""The memory and processor time that the server's and the database's processes use."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

from django.db import connection


def descendants(pid):
    """The resident megabytes of each, by its id."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    processes = [tuple(map(int, line.split())) for line in listing.splitlines()]

    def below(parent):
        for child, its_parent, kibibytes in processes:
            if its_parent == parent:
                yield child, kibibytes * 1024 / 1e6
                yield from below(child)

    return dict(below(pid))


def cpu_seconds(server):
    """Used so far by each process of the server and of PostgreSQL. Empty, except on Linux."""
    pids = list(descendants(server.process.pid))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()")
            pids += [pid for (pid,) in cursor.fetchall()]
    used = {}
    for pid in pids:
        with suppress(OSError):
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            used[pid] = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return used
