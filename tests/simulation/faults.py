"""What goes wrong. Each fault is a context manager: it breaks something, and then mends it."""

import os
import signal
import time
from collections import Counter
from contextlib import ExitStack, contextmanager

from tests.support.machine_clock import MachineClock
from tests.support.processes import is_listening, wait_for
from tests.support.server import Command, Server, without_room
from tests.support.stalls import HEADERS, UPLOAD, stalled

ACKNOWLEDGED_BETWEEN = 60


@contextmanager
def web_worker_killed(site, chance):
    server = chance.choice(site.servers)
    os.kill(server.children("granian")[-1], signal.SIGKILL)
    yield
    wait_for(server.is_healthy)  # `serve` itself mends this one


@contextmanager
def web_server_killed(site, chance):
    server = chance.choice(site.servers)
    server.process.kill()
    server.process.wait()
    yield
    wait_for(lambda: not is_listening(server.port))
    server.start()


@contextmanager
def redis_killed(site, chance):
    site.redis.stop()
    yield
    site.redis.start()


@contextmanager
def celery_killed(site, chance):
    site.jobs.process.kill()
    site.jobs.process.wait()
    yield
    site.jobs.start()


@contextmanager
def postgres_crashed(site, chance):
    site.postgres.stop("immediate")
    yield
    site.postgres.start()
    site.wait_for_the_database()


@contextmanager
def postgres_read_only(site, chance):
    with site.postgres.read_only():
        yield


@contextmanager
def disk_full(site, chance):
    with ExitStack() as full:
        for server in site.servers:
            full.enter_context(without_room(server))
        yield


@contextmanager
def clients_stalled(site):
    """Play must recover from every other fault in spite of them."""
    with ExitStack() as clients:
        for server in site.servers:
            for start in [HEADERS, UPLOAD] * 10:
                clients.enter_context(stalled(server.port, start))
        yield


def play_beside_a_wrong_clock(site, network):
    """A third machine, with jobs of its own, runs ahead by too little to end a sign-in."""
    clock, right_ports = MachineClock(site.settings["FAIRWHEEL_DATA_DIR"]), network.ports
    with Server("--no-jobs", **site.settings, **clock.environment) as server:
        clock.put_ahead(minutes=10)
        wait_for(lambda: not server.is_healthy())
        with Command("jobs", **site.jobs.environment | clock.environment) as jobs:
            network.ports = [*right_ports, server.port]
            let_play_go_on(network)
            wait_for(lambda: "clock says" in server.output and "failed the sweep" in jobs.output)
            network.ports = right_ports


def cause(site, network, chance, *, seconds):
    """Go through the faults, one or two at once, until the time is up and each has had a turn."""
    kinds = [web_worker_killed, web_server_killed, redis_killed, celery_killed]
    kinds += [postgres_read_only, postgres_crashed] if site.postgres else [disk_full]
    caused, deadline = Counter(), time.monotonic() + seconds
    while not caused or time.monotonic() < deadline:
        waiting = chance.sample(kinds, len(kinds))
        while waiting:
            together = [waiting.pop() for _ in range(min(len(waiting), chance.randint(1, 2)))]
            if {web_worker_killed, web_server_killed} <= {*together}:
                waiting.append(together.pop())
            with ExitStack() as mending:
                # A server cannot start without its database, so that is mended first.
                for fault in sorted(together, key=kinds.index):
                    mending.enter_context(fault(site, chance))
                    caused[fault.__name__.replace("_", " ")] += 1
                time.sleep(chance.uniform(0.3, 1.5))
            with clients_stalled(site):
                let_play_go_on(network)
    return caused


def let_play_go_on(network):
    """Fails if the site does not recover, and makes sure that the next fault meets real play."""
    enough = network.acknowledged + ACKNOWLEDGED_BETWEEN
    wait_for(lambda: network.acknowledged >= enough)
