"""What staff come to do, as the front page offers it."""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Model, QuerySet
from django.urls import reverse
from django.utils import timezone

from backoffice import checks, proposals, seed_chains
from backoffice.limits import site_caps
from backoffice.models import LimitReview, Right
from backoffice.payouts import holds
from backoffice.roles import may
from casino.models import Player
from responsible_gaming.models import Case, Conversation, IdentityMatch, Limit, ReturnRequest
from wallet.bank.review import waiting_lines
from wallet.models import Payment, PayoutBatch


@dataclass(frozen=True)
class Job:
    title: str
    hint: str
    route: str
    right: Right
    waiting: Callable[[Player], QuerySet[Model]] | None = None
    needs_bank: bool = False


@dataclass(frozen=True)
class Offer:
    job: Job
    url: str
    count: int | None


_PLAYERS = "casino_player_changelist"

JOBS = [
    Job(
        "See who needs attention",
        "Cases by severity and age, with their reasons.",
        "responsible_gaming_case_changelist",
        Right.READ_CASES,
        lambda member: Case.objects.filter(closed_at=None),
    ),
    Job(
        "Understand a player",
        "Limits, breaks, markers, charts and one timeline.",
        _PLAYERS,
        Right.READ_FILES,
    ),
    Job(
        "Answer a player",
        "Questions, complaints and disputed rounds.",
        "responsible_gaming_conversation_changelist",
        Right.READ_MESSAGES,
        lambda member: Conversation.objects.waiting(),
    ),
    Job(
        "Review limits",
        "Every limit in force, its use, and who has none.",
        "limits",
        Right.READ_LIMITS,
        lambda member: LimitReview.objects.due(timezone.localdate()),
    ),
    Job(
        "Decide an increase",
        "Requests, beside the player’s losses and markers.",
        "responsible_gaming_limitchange_changelist",
        Right.READ_CASES,
        lambda member: Limit.objects.filter(confirm_until__gt=timezone.now()),
    ),
    Job(
        "Step in", "Set a cap or suspend, from the player’s file.", _PLAYERS, Right.PROTECT_PLAYERS
    ),
    Job(
        "Cap everyone",
        "All players, the young, or the unchecked.",
        "site_caps",
        Right.CAP_EVERYONE,
        site_caps.waiting_for,
    ),
    Job(
        "Check a player",
        "Identity and age, or the source of their funds.",
        "checks",
        Right.READ_CASES,
        lambda member: checks.queue(timezone.now()),
    ),
    Job(
        "Record a break",
        "An exclusion or time-out that a player asked for.",
        _PLAYERS,
        Right.RECORD_BREAKS,
    ),
    Job(
        "Decide a return",
        "Players whose exclusion has run its term.",
        "responsible_gaming_returnrequest_changelist",
        Right.READ_CASES,
        lambda member: ReturnRequest.objects.filter(status=ReturnRequest.Status.OPEN),
    ),
    Job(
        "Decide an identity match",
        "Two accounts that may be one person’s.",
        "responsible_gaming_identitymatch_changelist",
        Right.READ_CASES,
        lambda member: IdentityMatch.objects.holding(timezone.now()).filter(
            status=IdentityMatch.Status.OPEN
        ),
    ),
    Job(
        "Follow up a contact",
        "Play in the 14 days before and after it.",
        "backoffice_contact_changelist",
        Right.READ_CASES,
    ),
    Job(
        "Approve a proposal",
        "Be the second pair of eyes for a colleague.",
        "backoffice_proposal_changelist",
        Right.READ_PROPOSALS,
        proposals.waiting_for,
    ),
    Job(
        "Answer a dispute",
        "A round replayed and rechecked, with its limits.",
        "fairness_round_changelist",
        Right.READ_ROUNDS,
    ),
    Job(
        "Import a statement",
        "One upload credits the day’s deposits.",
        "wallet_statementimport_add",
        Right.MOVE_MONEY,
        needs_bank=True,
    ),
    Job(
        "Review bank lines",
        "Transfers that could not be credited, with their reasons.",
        "wallet_bankline_changelist",
        Right.READ_BOOKS,
        lambda member: waiting_lines(),
        needs_bank=True,
    ),
    Job(
        "Pay the withdrawals",
        "One file for the day’s payouts.",
        "payouts",
        Right.READ_BOOKS,
        lambda member: holds.unbatched(),
        needs_bank=True,
    ),
    Job(
        "Approve a batch",
        "Check a colleague’s payouts before they go to the bank.",
        "wallet_payoutbatch_changelist",
        Right.MOVE_MONEY,
        lambda member: PayoutBatch.objects.filter(status="waiting").exclude(made_by=member),
        needs_bank=True,
    ),
    Job(
        "Decide a held payout",
        "Withdrawals that wait for Compliance, with their reasons.",
        "wallet_payouthold_changelist",
        Right.READ_CASES,
        lambda member: holds.open_holds(),
        needs_bank=True,
    ),
    Job(
        "Confirm and pay transfers",
        "Deposits whose money has arrived, and withdrawals to send.",
        "wallet_payment_changelist",
        Right.READ_BOOKS,
        lambda member: Payment.objects.filter(status=Payment.Status.PENDING),
    ),
    Job("See the business", "Revenue, payments and players.", "overview", Right.READ_OVERVIEW),
    Job("Reconcile a day", "Do the books add up to the cent?", "reconciliation", Right.READ_BOOKS),
    Job(
        "Answer a regulator",
        "One player’s evidence, or the site’s totals.",
        "regulator",
        Right.READ_REPORTS,
    ),
    Job(
        "Read the audit log",
        "Who on the staff did what, when and why.",
        "casino_auditevent_changelist",
        Right.READ_AUDIT_LOG,
    ),
    Job(
        "Edit the tables",
        "Their limits and chips, and whether they are open.",
        "roulette_table_changelist",
        Right.CHANGE_SETUP,
    ),
    Job(
        "Give a shared table a public seed",
        "Announce a value that is still to come, and enter it.",
        "fairness_seedchain_changelist",
        Right.CHANGE_SETUP,
        lambda member: seed_chains.awaiting_a_value(),
    ),
    Job(
        "Tune the markers",
        "Where each marker of harm begins.",
        "responsible_gaming_thresholds_changelist",
        Right.CHANGE_SETUP,
    ),
    Job(
        "Edit the help links",
        "Where players are sent for help.",
        "responsible_gaming_helplink_changelist",
        Right.CHANGE_SETUP,
    ),
    Job(
        "Manage staff",
        "Accounts, roles and second factors.",
        "backoffice_staffmember_changelist",
        Right.CHANGE_SETUP,
    ),
]


def open_to(member: Player) -> list[Offer]:
    return [
        Offer(
            job, reverse(f"admin:{job.route}"), job.waiting(member).count() if job.waiting else None
        )
        for job in JOBS
        if may(member, job.right) and (settings.CASHIER == "bank" or not job.needs_bank)
    ]
