"""Real PostgreSQL, PgBouncer and Redis servers, private to one test run, which may stop them."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support.processes import free_port, is_listening, wait_for

HOW_TO_GET = {
    "PostgreSQL": "apt install postgresql, or brew install postgresql",
    "PgBouncer": "apt install pgbouncer, or brew install pgbouncer",
    "Redis": "apt install redis-server, or brew install redis",
    "Chromium": "apt install chromium, or set CHROMIUM to Chromium's or Chrome's path",
    "Firefox": "apt install firefox-esr, or set FIREFOX to Firefox's path",
}


def find(program):
    """The path of one of the programs in `HOW_TO_GET`, or None."""
    debian_postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), reverse=True)
    names = {
        "PostgreSQL": ["pg_ctl", *debian_postgres],
        "PgBouncer": ["pgbouncer", "/usr/sbin/pgbouncer"],
        "Redis": ["redis-server"],
        "Chromium": [
            os.environ.get("CHROMIUM", "chromium-headless-shell"),  # half the work of the whole
            "chromium",
            "chromium-browser",
            "google-chrome",
        ],
        "Firefox": [os.environ.get("FIREFOX", "firefox-esr"), "firefox"],
    }
    return next(filter(None, map(shutil.which, names[program])), None)


class Postgres:
    def __init__(self, port=None, *, durable=True):
        self.port = port or free_port()
        self.options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        if not durable:
            self.options += " -c fsync=off"

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="fairwheel-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.control("initdb", "-o", "-U postgres -A trust -E UTF8 --no-locale --no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        if is_listening(self.port):
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self.control("start", "-o", self.options, "-l", self.folder / "log")

    def stop(self, mode="immediate"):
        """By default as a crash would: without a checkpoint."""
        self.control("stop", "-m", mode)

    def control(self, *arguments):
        command = [find("PostgreSQL"), "-D", self.folder / "data", "--silent", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, timeout=120)

    @contextmanager
    def read_only(self):
        """For every session, open or new, as a managed server does in a failover."""
        self._set_read_only("on")
        try:
            yield
        finally:
            self._set_read_only("off")

    def _set_read_only(self, value):
        address = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        with psycopg.connect(address, autocommit=True) as connection:
            connection.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            connection.execute("SELECT pg_reload_conf()")
            show = "SHOW default_transaction_read_only"
            wait_for(lambda: connection.execute(show).fetchone() == (value,))

    def new_database(self):
        """The URL of a new, empty database."""
        name, server = f"site_{uuid.uuid4().hex}", f"postgres://postgres@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


class PgBouncer:
    """In transaction mode, with stock settings unless others are given."""

    def __init__(self, postgres, **settings):
        self.postgres, self.port, self.settings = postgres, free_port(), settings

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="fairwheel-pgbouncer-"))
        self.folder.chmod(0o755)
        (self.folder / "users").write_text('"postgres" ""')
        settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": self.port,
            "unix_socket_dir": "",
            "auth_type": "trust",
            "auth_file": self.folder / "users",
            "pool_mode": "transaction",
            **self.settings,
        }
        lines = ["[databases]", f"* = host=127.0.0.1 port={self.postgres.port}", "[pgbouncer]"]
        lines += [f"{name} = {value}" for name, value in settings.items()]
        (self.folder / "ini").write_text("\n".join(lines) + "\n")
        command = [find("PgBouncer"), "--quiet", self.folder / "ini"]
        self.process = subprocess.Popen(command, user=self.postgres.user, cwd=self.folder)
        wait_for(lambda: is_listening(self.port))
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self.folder)

    def in_front_of(self, url):
        return url.replace(f":{self.postgres.port}/", f":{self.port}/")


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        command = [find("Redis"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()
