"""The programs that make up a running site."""

import shutil
import sys

from django.conf import settings

from casino.serving.supervisor import Child

_CELERY = [sys.executable, "-m", "celery", "--quiet", "--app", "casino.celery"]


def web_server(*, host: str, port: int, workers: int) -> Child:
    options = {
        "interface": "wsgi",
        "http": 1,
        "host": host,
        "port": port,
        "workers": workers,
        # As many threads as pooled connections, so that none waits for one.
        "blocking-threads": settings.WEB_THREADS,
        "workers-kill-timeout": 5,
        "log-level": "error",
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    return Child("web server", [sys.executable, "-m", "granian", *flags, "casino.wsgi:application"])


def jobs() -> list[Child]:
    worker = [*_CELERY, "worker", "--pool=threads", f"--concurrency={settings.WEB_THREADS}"]
    worker += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    # Sweeps keep their deadlines in the database, so beat needs no schedule file.
    beat = [*_CELERY, "beat", "--scheduler=celery.beat:Scheduler"]
    return [Child("worker", worker, before=_clear_file_broker), Child("beat", beat)]


def _clear_file_broker() -> None:
    """A message file that a crash left empty would stop the worker each time it starts."""
    if not settings.REDIS_URL:
        shutil.rmtree(settings.BROKER_DIR / "queue", ignore_errors=True)
        for folder in ("queue", "control"):
            (settings.BROKER_DIR / folder).mkdir(parents=True, exist_ok=True)
