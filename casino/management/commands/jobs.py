from typing import Any

from django.db import connection

from casino import startup
from casino.serving import children, clock_guard
from casino.serving.supervisor import supervise


class Command(startup.SiteCommand):
    help = "Run the Celery worker and beat alone, until stopped."

    def handle(self, **_: Any) -> None:
        if wrong_clock := clock_guard.problem():
            self.stderr.write(wrong_clock)
        connection.close()
        self.stdout.write("Fairwheel's worker and beat are starting (Ctrl-C stops them)")
        self.stdout.flush()
        with startup.in_use():
            supervise(children.jobs(), children.environment())
