from datetime import timedelta

from casino.sweeps import sweep
from roulette import prison
from roulette.shared import due


@sweep(every=timedelta(seconds=30))
def refund_at_retired_tables() -> None:
    prison.refund_at_retired_tables()


@sweep(every=timedelta(seconds=10))
def play_due_slips() -> None:
    """For players who have left. Those at the table play their own, by looking."""
    due.play_due_slips()
