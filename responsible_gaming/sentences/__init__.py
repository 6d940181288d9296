"""Notices and refusals that are stored as facts, and worded for whoever reads them."""

from responsible_gaming.sentences import signs
from responsible_gaming.sentences.breaks import (
    account_closed,
    exclusion_begun,
    on_time_out,
    return_approved,
    return_declined,
    suspension_begun,
    suspension_ended,
    time_out_begun,
    time_out_within_exclusion,
    time_out_within_suspension,
)
from responsible_gaming.sentences.limits import (
    cap_changed,
    increase_declined,
    increase_ready,
    limit_in_the_way,
    limit_refusal,
    pause_would_pass_limit,
    review_due,
)
from responsible_gaming.sentences.play import reality_check, session_result, session_summary

__all__ = [
    "account_closed",
    "cap_changed",
    "exclusion_begun",
    "increase_declined",
    "increase_ready",
    "limit_in_the_way",
    "limit_refusal",
    "on_time_out",
    "pause_would_pass_limit",
    "reality_check",
    "return_approved",
    "return_declined",
    "review_due",
    "session_result",
    "session_summary",
    "signs",
    "suspension_begun",
    "suspension_ended",
    "time_out_begun",
    "time_out_within_exclusion",
    "time_out_within_suspension",
]
