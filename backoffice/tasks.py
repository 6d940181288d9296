from datetime import timedelta

from backoffice import alerts, overview
from backoffice.audit.run import run_tonight
from backoffice.payouts import rescreening
from casino.sweeps import sweep


@sweep(every=timedelta(minutes=10))
def nightly_audit() -> None:
    run_tonight()


@sweep(every=timedelta(minutes=5))
def screen_payouts() -> None:
    rescreening.screen_where_due()


@sweep(every=timedelta(minutes=10))
def sum_days() -> None:
    overview.sum_finished_days()


@sweep(every=timedelta(minutes=1))
def alert_staff() -> None:
    alerts.send_alerts([topic for topic in alerts.TOPICS if topic != alerts.BOOKS])
    alerts.send_digests()


@sweep(every=timedelta(hours=1))
def watch_the_books() -> None:
    """Apart from the other alerts, because it reads the last days' transfers and rounds."""
    alerts.send_alerts([alerts.BOOKS])
