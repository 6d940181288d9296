from datetime import timedelta

from casino.sweeps import sweep
from responsible_gaming import limits, play_sessions, reality_checks, reviews
from responsible_gaming.markers.sweep import look_at_active_players


@sweep(every=timedelta(seconds=10))
def remind() -> None:
    reality_checks.tell_of_due_checks()


@sweep(every=timedelta(minutes=1))
def send_notices() -> None:
    play_sessions.wrap_up_ended_sessions()
    limits.follow_up_increases()
    reviews.ask_those_due()


@sweep(every=timedelta(minutes=1))
def look_for_markers() -> None:
    look_at_active_players()
