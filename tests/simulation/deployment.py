"""The site as an operator would run it: two web servers, one database, Redis and the jobs.

The jobs' mail server accepts every connection and never says a word.
"""

import tempfile
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

import psycopg

from tests.support.mail import silent_mail_server
from tests.support.processes import wait_for
from tests.support.server import Command, Server
from tests.support.services import PgBouncer, Postgres, Redis
from tests.support.sites import query

_UNSET = ["KEY_FILE", "URL", "CURRENCY", "TIME_ZONE", "JURISDICTION", "DEBUG"]


@dataclass
class Deployment:
    settings: dict
    servers: list[Server]
    jobs: Command
    redis: Redis
    postgres: Postgres | None

    def wait_for_the_database(self):
        """After a crash, PgBouncer turns everyone away for up to 15 seconds more."""

        def answers():
            with suppress(psycopg.OperationalError):
                return query(self.settings, "SELECT 1")

        wait_for(answers)

    def wait_for_a_sweep(self):
        before = query(self.settings, "SELECT last_sweep_at FROM casino_site")
        wait_for(lambda: query(self.settings, "SELECT last_sweep_at FROM casino_site") != before)

    def lost_mail(self):
        """No mailbox was refused, so all of it must still be waiting."""
        owed = query(self.settings, "SELECT id, due_at FROM casino_outboundemail")
        lost = [f"e-mail {id} is no longer waiting" for id, due_at in owed if due_at is None]
        return lost if owed else ["no e-mail was written"]

    def stop(self):
        """Lets requests finish, and gives the last line of each exception that one logged."""
        for command in (self.jobs, *self.servers):
            command.process.terminate()
        for command in (self.jobs, *self.servers):
            command.stop()
        return [
            f"{line['message']}: {line['exception'].strip()[-300:]}"
            for server in self.servers
            for line in server.log_lines
            if line["logger"] == "django.request" and not _is_an_outage(line)
        ]


def _is_an_outage(line):
    """A fault in handling an outage has the database's error in its traceback too."""
    is_a_fault = line["message"].startswith("Internal Server Error")
    return "django.db.utils.OperationalError" in line["exception"] and not is_a_fault


@contextmanager
def deployed(database, *, pooler=False, cashier="play", **web_settings):
    with ExitStack() as stack:
        start = stack.enter_context
        postgres = start(Postgres()) if database == "postgres" else None
        redis = start(Redis())
        settings = {f"FAIRWHEEL_{name}": None for name in _UNSET} | {
            "FAIRWHEEL_DATA_DIR": start(tempfile.TemporaryDirectory(prefix="fairwheel-soak-")),
            "DATABASE_URL": postgres and postgres.new_database(),
            "REDIS_URL": redis.url,
            "EMAIL_URL": None,
            "FAIRWHEEL_CASHIER": cashier,
            "FAIRWHEEL_LOG_LEVEL": "warning",
            # Throttles stay on, since they are what uses Redis. Each player has an address.
            "FAIRWHEEL_RATE_LIMITS": "on",
            "FAIRWHEEL_PROXY_COUNT": 1,
        }
        if pooler:
            address = start(PgBouncer(postgres)).in_front_of(settings["DATABASE_URL"])
            settings |= {"DATABASE_URL": address, "FAIRWHEEL_DATABASE_POOLER": "on"}
        servers = [start(Server("--no-jobs", **settings, **web_settings)) for _ in range(2)]
        mail_port, _ = start(silent_mail_server())
        # Only the jobs get it: a web server that did would ask players to verify their addresses.
        for_jobs = {
            "EMAIL_URL": f"smtp://127.0.0.1:{mail_port}?timeout=2",
            "REDIS_URL": f"{redis.url}?socket_timeout=5",
        }
        jobs = start(Command("jobs", **settings | for_jobs))
        yield Deployment(settings, servers, jobs, redis, postgres)
