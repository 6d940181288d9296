from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from casino import environment, startup, sweeps
from casino.accounts.owner import owner_link
from casino.serving import addresses, children, clock_guard, static_files
from casino.serving.supervisor import supervise


class Command(BaseCommand):
    help = "Prepare the site, then run its web server, Celery worker and beat until stopped."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the LAN")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="web server processes")
        parser.add_argument("--no-jobs", action="store_true", help="leave out the worker and beat")

    def handle(self, *, host: str, port: int, workers: int, no_jobs: bool, **_: Any) -> None:
        if not 1 <= port <= 65535:
            raise CommandError("--port must be between 1 and 65535.")
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        addresses.claim(host, port)
        with startup.in_use():
            if not (wrong_clock := clock_guard.problem()):
                startup.prepare()
            elif startup.recognise_site() and not startup.needs_migrating():
                self.stderr.write(wrong_clock)
            else:
                raise CommandError(wrong_clock)
            with startup.one_at_a_time():
                static_files.collect()
            bound = addresses.claim(host, port)  # again, as preparing can take a while

            hosts = addresses.reachable_as(host)
            urls = [f"http://{name}:{port}" for name in hosts]
            if environment.text("FAIRWHEEL_URL"):
                urls.insert(0, settings.SITE_URL)
            self.welcome(urls)
            if not no_jobs and not wrong_clock:
                sweeps.expect_all()
            connection.close()

            shared = children.environment() | {
                "FAIRWHEEL_URL": urls[0],
                "FAIRWHEEL_ALLOWED_HOSTS": ",".join([*settings.ALLOWED_HOSTS, *hosts]),
            }
            if settings.METRICS_TOKEN:
                shared["PROMETHEUS_MULTIPROC_DIR"] = children.fresh_metrics_folder(port)
            running = [children.web_server(host=bound, port=port, workers=workers)]
            supervise(running if no_jobs else running + children.jobs(), shared)

    def welcome(self, urls: list[str]) -> None:
        site, *others = dict.fromkeys(urls)
        self.stdout.write(f"Fairwheel is starting at {site}/ (Ctrl-C stops it)")
        for url in others:
            self.stdout.write(f"  and at {url}/")
        if settings.HTTPS and not settings.PROXY_COUNT:
            self.stdout.write(
                "Set FAIRWHEEL_PROXY_COUNT, or all who come through your proxy share one throttle."
            )
        if link := owner_link():
            self.stdout.write(
                "\nThis site has no owner yet. This link creates one, and works once:\n"
                f"  {site}{link}\n"
                "The owner is staff, and staff cannot play. To play, sign up as a player:\n"
                f"  {site}/accounts/signup/\n"
            )
        self.stdout.flush()
