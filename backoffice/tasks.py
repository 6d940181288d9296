from datetime import timedelta

from backoffice.audit.run import run_tonight
from backoffice.payouts import holds
from casino.sweeps import sweep


@sweep(every=timedelta(minutes=10))
def nightly_audit() -> None:
    run_tonight()


@sweep(every=timedelta(minutes=5))
def screen_payouts() -> None:
    holds.screen_all()
