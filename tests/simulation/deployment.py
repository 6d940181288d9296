"""The site as an operator would run it: two web servers, one database, Redis and the jobs."""

import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tests.support.processes import wait_for
from tests.support.server import Command, Server
from tests.support.services import Postgres, Redis
from tests.support.sites import query

_UNSET = ["KEY_FILE", "URL", "CURRENCY", "TIME_ZONE", "JURISDICTION", "CASHIER", "DEBUG"]


@dataclass
class Deployment:
    settings: dict
    servers: list[Server]
    jobs: Command
    redis: Redis
    postgres: Postgres | None

    def wait_for_a_sweep(self):
        before = query(self.settings, "SELECT last_sweep_at FROM casino_site")
        wait_for(lambda: query(self.settings, "SELECT last_sweep_at FROM casino_site") != before)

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
            if line["logger"] == "django.request" and not _is_an_outage(line["exception"])
        ]


def _is_an_outage(exception):
    return "django.db.utils.OperationalError" in exception


@contextmanager
def deployed(database, **web_settings):
    with ExitStack() as stack:
        start = stack.enter_context
        postgres = start(Postgres()) if database == "postgres" else None
        redis = start(Redis())
        settings = {f"FAIRWHEEL_{name}": None for name in _UNSET} | {
            "FAIRWHEEL_DATA_DIR": start(tempfile.TemporaryDirectory(prefix="fairwheel-soak-")),
            "DATABASE_URL": postgres and postgres.new_database(),
            "REDIS_URL": redis.url,
            "EMAIL_URL": None,
            "FAIRWHEEL_LOG_LEVEL": "warning",
            # Throttles stay on, since they are what uses Redis. Each player has an address.
            "FAIRWHEEL_RATE_LIMITS": "on",
            "FAIRWHEEL_PROXY_COUNT": 1,
        }
        servers = [start(Server("--no-jobs", **settings, **web_settings)) for _ in range(2)]
        yield Deployment(settings, servers, start(Command("jobs", **settings)), redis, postgres)
