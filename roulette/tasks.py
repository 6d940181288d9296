from datetime import timedelta

from casino.sweeps import sweep
from roulette import prison


@sweep(every=timedelta(seconds=30))
def refund_at_retired_tables() -> None:
    prison.refund_at_retired_tables()
