"""Reserves room on the disk for a worker's counts.

The Prometheus client maps files that are mostly holes. Writing into a hole on a full disk is no
exception but a SIGBUS, which kills the worker. It takes over files that it finds, so these are
written out first.
"""

import os
import threading
from pathlib import Path

_SIZE = 2**20
"""Bytes, which is enough for some 500 views."""

_mutex = threading.Lock()
_reserved_by: set[int] = set()


def are_ready() -> bool:
    """Whether this process may count. Until there is room, it goes without."""
    pid, folder = os.getpid(), os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    if pid in _reserved_by or not folder:
        return True
    with _mutex:
        try:
            for kind in ("counter", "histogram"):
                _reserve(Path(folder, f"{kind}_{pid}.db"))
        except OSError:
            return False
        _reserved_by.add(pid)
    return True


def _reserve(file: Path) -> None:
    if not file.exists():
        draft = file.with_suffix(".draft")
        try:
            draft.write_bytes(bytes(_SIZE))
            draft.rename(file)
        finally:
            draft.unlink(missing_ok=True)
