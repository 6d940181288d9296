"""What staff come to do, as the front page offers it."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Model, QuerySet
from django.urls import reverse

from backoffice import proposals
from backoffice.models import Right
from backoffice.roles import may
from casino.models import Player
from wallet.models import Payment


@dataclass(frozen=True)
class Job:
    title: str
    hint: str
    route: str
    right: Right
    waiting: Callable[[Player], QuerySet[Model]] | None = None


@dataclass(frozen=True)
class Offer:
    job: Job
    url: str
    count: int | None


_PLAYERS = "casino_player_changelist"

JOBS = [
    Job(
        "Approve a proposal",
        "Be the second pair of eyes for a colleague.",
        "backoffice_proposal_changelist",
        Right.READ_PROPOSALS,
        proposals.waiting_for,
    ),
    Job(
        "Confirm and pay transfers",
        "Deposits whose money has arrived, and withdrawals to send.",
        "wallet_payment_changelist",
        Right.READ_BOOKS,
        lambda member: Payment.objects.filter(status=Payment.Status.PENDING),
    ),
]


def open_to(member: Player) -> list[Offer]:
    return [
        Offer(
            job, reverse(f"admin:{job.route}"), job.waiting(member).count() if job.waiting else None
        )
        for job in JOBS
        if may(member, job.right)
    ]
