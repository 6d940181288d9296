"""The programs that make up a running site."""

import os
import shutil
import sys
from pathlib import Path

from django.conf import settings

from casino.serving.supervisor import Child

CLIENTS = 1024
"""How many connections a web worker accepts at once."""

_CELERY = [sys.executable, "-m", "casino.serving.celery_command", "--quiet", "--app=casino.celery"]


def environment() -> dict[str, str]:
    """This process's own, with paths that hold in any working folder."""
    paths = {"FAIRWHEEL_DATA_DIR": settings.DATA_DIR, "FAIRWHEEL_KEY_FILE": settings.KEY_FILE}
    # Celery's warning to root is about pickled tasks, and only JSON is accepted here.
    quiet = {"PYTHONWARNINGS": "ignore:You're running the worker with superuser"}
    return quiet | dict(os.environ) | {name: str(path) for name, path in paths.items()}


def fresh_metrics_folder(port: int) -> str:
    """Where one server's workers keep their counts. Servers may share a data folder."""
    folder = settings.DATA_DIR / "metrics" / str(port)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return str(folder)


def web_server(*, host: str, port: int, workers: int) -> Child:
    options = {
        "interface": "wsgi",
        "http": 1,
        "host": host,
        "port": port,
        "workers": workers,
        # A thread for each client that needs one. `casino.serving.turns` lets a few run.
        "backpressure": CLIENTS,
        "blocking-threads": CLIENTS,
        "workers-kill-timeout": 5,
        "log-level": "error",
        "log-config": Path(__file__).with_name("granian-logs.json"),
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    application = ["--factory", "casino.serving.worker:start"]
    return Child("web server", [sys.executable, "-m", "granian", *flags, *application])


def jobs() -> list[Child]:
    worker = [*_CELERY, "worker", "--pool=threads"]  # `casino.sweeps` says how many
    worker += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    # Sweeps keep their deadlines in the database, so beat needs no schedule file.
    beat = [*_CELERY, "beat", "--scheduler=casino.sweeps.beat:Scheduler"]
    return [Child("worker", worker, before=_clear_file_broker), Child("beat", beat)]


def _clear_file_broker() -> None:
    """Drop stale messages, and the drafts that a crash left. The folder is made when needed."""
    shutil.rmtree(settings.BROKER_DIR, ignore_errors=True)
