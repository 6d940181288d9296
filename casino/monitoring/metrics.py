"""Prometheus metrics. `serve` gives its workers a folder in which their counts add up."""

import os
from collections.abc import Iterator

from django.conf import settings
from django.db import Error, transaction
from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from casino.sweeps import last_sweep_age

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
    if settings.METRICS_TOKEN:
        transaction.on_commit(_spins.labels(table).inc)


def count_request(*, view: str, status: int, refusal: str | None, seconds: float) -> None:
    if settings.METRICS_TOKEN:
        _latency.labels(view).observe(seconds)
        _responses.labels(status).inc()
        if refusal:
            _refusals.labels(refusal).inc()


def exposition() -> bytes:
    counts = _here
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        counts = CollectorRegistry()
        MultiProcessCollector(counts)  # type: ignore[no-untyped-call]
    return generate_latest(counts) + generate_latest(_FromTheDatabase())


class _FromTheDatabase(Collector):
    def collect(self) -> Iterator[Metric]:
        try:
            age, up = last_sweep_age(), True
        except Error:
            age, up = None, False
        yield GaugeMetricFamily("fairwheel_database_up", "Whether the database answers", up)
        if age is not None:
            yield GaugeMetricFamily(
                "fairwheel_last_sweep_age_seconds", "Time since a worker finished a sweep", age
            )
