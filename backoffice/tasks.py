from datetime import timedelta

from backoffice.audit.run import run_tonight
from casino.sweeps import sweep


@sweep(every=timedelta(minutes=10))
def nightly_audit() -> None:
    run_tonight()
