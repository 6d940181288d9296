"""Prometheus metrics. `serve` gives its workers a folder in which their counts add up."""

import os
from collections.abc import Iterator

from django.conf import settings
from django.db import Error, transaction
from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from casino.monitoring import counts_files
from casino.outbox import oldest_waiting_age
from casino.sweeps import last_sweep_age, seconds_since, statuses

_here = CollectorRegistry()
_spins = Counter("fairwheel_spins", "Rounds recorded", ["table"], registry=_here)
_refusals = Counter("fairwheel_refusals", "Requests refused", ["code"], registry=_here)
_responses = Counter("fairwheel_responses", "Requests answered", ["status"], registry=_here)
_latency = Histogram(
    "fairwheel_request_seconds",
    "Time from a request's turn in a worker to its answer",
    ["view"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
    registry=_here,
)


def count_spin(table: str) -> None:
    """Call it in the round's transaction: only a round that is committed counts."""
    if _is_counting():
        transaction.on_commit(_spins.labels(table).inc)


def count_request(*, view: str, status: int, refusal: str | None, seconds: float) -> None:
    if _is_counting():
        _latency.labels(view).observe(seconds)
        _responses.labels(status).inc()
        if refusal:
            _refusals.labels(refusal).inc()


def _is_counting() -> bool:
    return bool(settings.METRICS_TOKEN) and counts_files.are_ready()


def exposition() -> bytes:
    counts = _here
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        counts = CollectorRegistry()
        MultiProcessCollector(counts)  # type: ignore[no-untyped-call]
    return generate_latest(counts) + generate_latest(_FromTheDatabase())


class _FromTheDatabase(Collector):
    def collect(self) -> Iterator[Metric]:
        try:
            background, up = list(_background_work()), True
        except Error:
            background, up = [], False
        yield GaugeMetricFamily("fairwheel_database_up", "Whether the database answers", up)
        yield from background


def _background_work() -> Iterator[Metric]:
    if (age := last_sweep_age()) is not None:
        yield GaugeMetricFamily(
            "fairwheel_last_sweep_age_seconds", "Time since a worker finished a sweep", age
        )
    ages = GaugeMetricFamily(
        "fairwheel_sweep_age_seconds", "Time since the sweep's heartbeat", labels=["sweep"]
    )
    overdue = GaugeMetricFamily(
        "fairwheel_sweep_overdue", "Whether the sweep is overdue", labels=["sweep"]
    )
    failures = CounterMetricFamily(
        "fairwheel_sweep_failures", "Rows and runs that failed", labels=["sweep"]
    )
    for status in statuses():
        if status.heartbeat_at:
            ages.add_metric([status.name], seconds_since(status.heartbeat_at))
        overdue.add_metric([status.name], status.is_overdue)
        failures.add_metric([status.name], status.failures)
    yield from (ages, overdue, failures)
    yield GaugeMetricFamily(
        "fairwheel_oldest_waiting_mail_age_seconds",
        "Age of the oldest e-mail that is still to be sent, or 0",
        oldest_waiting_age(),
    )
