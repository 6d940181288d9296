import gc
import os
from collections import Counter
from contextlib import ExitStack

import pytest
from django.conf import settings as django_settings
from django.core.cache import caches
from django.core.management.commands import flush
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis
from playwright.sync_api import expect, sync_playwright

from tests.support import services, snapshots
from tests.support.browser import QUIET, sign_in, watch_console
from tests.support.clients import Api
from tests.support.players import dollars, make_player
from tests.support.protection import Clock
from tests.support.server import Server

hypothesis.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis.load_profile("seeded")

STARTS_A_PROGRAM = {"browser", "new_site", "redis", "server", "start_server"}
WHOLE_SITES = {"browser", "operations", "released", "simulation"}


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if STARTS_A_PROGRAM & {*item.fixturenames} or item.path.parent.name in WHOLE_SITES:
            item.add_marker("slow")
        if {"db", "transactional_db", "new_site"} & {*item.fixturenames} or item.get_closest_marker(
            "django_db"
        ):
            item.add_marker("database")
        if django_settings.ON_POSTGRES and item.get_closest_marker("soak_on_postgres"):
            item.add_marker("soak")
    yield
    # The longest go first, so that no worker is left to run one alone at the end.
    items.sort(key=lambda item: not founds_a_site(item))


def founds_a_site(item):
    return "new_site" in item.fixturenames or item.path.parent.name == "simulation"


def pytest_collection_finish():
    """Spare the garbage collector its walks through every imported module and collected test."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = (
            "failed",
            f"Nothing may be skipped in CI: {report.longrepr}",
        )
    return report


def pytest_terminal_summary(terminalreporter):
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.items():
        terminalreporter.line(f"Left out {count} tests: {reason.removeprefix('Skipped: ')}")


def require(program):
    return services.find(program) or pytest.skip(f"needs {program}: {services.HOW_TO_GET[program]}")


# The database


@pytest.fixture(scope="session")
def postgres():
    """The run's PostgreSQL server. A test that stops a server starts one of its own."""
    require("PostgreSQL")
    port = django_settings.DATABASES["default"]["PORT"] if django_settings.ON_POSTGRES else None
    with services.Postgres(port, durable=False) as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if django_settings.ON_POSTGRES:
        request.getfixturevalue("postgres")


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """A transactional test ends with Django's `flush`, which here puts back a snapshot."""
    with django_db_blocker.unblock():
        put_back = snapshots.take()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush.Command, "handle", lambda *_, **__: put_back())
        yield


@pytest.fixture
def new_site(request, tmp_path):
    """The settings of a site that has never started, on the run's kind of database."""
    url = (
        request.getfixturevalue("postgres").new_database() if django_settings.ON_POSTGRES else None
    )
    return {"FAIRWHEEL_DATA_DIR": tmp_path / "data", "DATABASE_URL": url}


@pytest.fixture
def redis():
    require("Redis")
    with services.Redis() as server:
        yield server


@pytest.fixture
def counting_in_redis(redis, settings):
    """The test's own process keeps its counts as a site with `REDIS_URL` does."""
    settings.REDIS_URL = redis.url
    settings.CACHES = settings.CACHES | {
        "default": {"BACKEND": "casino.caches.RedisOrDatabase"},
        "redis": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": redis.url},
    }


@pytest.fixture(autouse=True)
def _as_on_the_served_site(settings):
    """Django's test set-up swaps the outbox for a list, and keeps caches between tests."""
    settings.EMAIL_BACKEND = "casino.outbox.OutboxBackend"
    caches["process"].clear()


@pytest.fixture
def clock(time_machine):
    """Ask for it before any player, whose history cannot run backwards."""
    return Clock(time_machine)


# Players


@pytest.fixture
def player(db):
    return make_player()


@pytest.fixture
def funded(db):
    return make_player(funds=dollars(1000))


@pytest.fixture
def api(funded):
    return Api(funded)


# Real servers, on the test's own database


@pytest.fixture(scope="session")
def _shared_server(django_db_setup):
    with Server("--no-jobs", "--workers", "2") as server:
        yield server


@pytest.fixture
def server(_shared_server, transactional_db):
    """A server with the default settings and no Celery, shared by all tests."""
    return _shared_server


@pytest.fixture
def start_server(transactional_db):
    """Start a server with other flags or settings: `start_server(REDIS_URL=redis.url)`."""
    with ExitStack() as running:
        yield lambda *flags, **settings: running.enter_context(Server(*flags, **settings))


# The browser


@pytest.fixture(scope="session")
def browser():
    chromium = require("Chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def open_page(browser, server):
    """Open a page in a browser profile of its own, signed in if given a player.

    Other options are Playwright's for a context. A script error or CSP report fails the test.
    """
    consoles = {}

    def open_page(player=None, *, server=server, **options):
        options.setdefault("viewport", {"width": 1366, "height": 768})
        context = browser.new_context(base_url=server.url, **options)
        consoles[context] = watch_console(context)
        page = context.new_page()
        if player:
            sign_in(page, player, server.url)
        return page

    yield open_page
    for context in consoles:
        context.close()
    assert [problem for problems in consoles.values() for problem in problems] == []
