from datetime import timedelta

from casino.sweeps import sweep
from wallet import pending


@sweep(every=timedelta(minutes=1))
def lapse_deposits() -> None:
    pending.lapse_overdue_deposits()
