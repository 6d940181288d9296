from datetime import timedelta

from casino.sweeps import sweep
from wallet import pending
from wallet.bank import uploads


@sweep(every=timedelta(minutes=1))
def lapse_deposits() -> None:
    pending.lapse_overdue_deposits()


@sweep(every=timedelta(hours=1))
def discard_uploads() -> None:
    uploads.discard_old_uploads()
