"""Which figures there are. To add one, yield it from its section, or add to `_SECTIONS`."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import chain
from typing import Any

from django.db.models import Exists, F, OuterRef, Q

from backoffice.models import Contact, LimitReview
from backoffice.reconciliation import active_between, last_transfers
from backoffice.totals import complaints
from backoffice.totals.figure import Figure
from casino.models import Player
from casino.money import format_money
from fairness.models import Round, Void
from responsible_gaming.models import (
    Attempt,
    Break,
    Case,
    Check,
    DeclinedOffer,
    Limit,
    LimitChange,
    Marker,
    RealityCheck,
)
from responsible_gaming.periods import Span
from responsible_gaming.wording import counted
from wallet.models import APART_FROM_PLAY, Transfer
from wallet.statement import CORRECTIONS

Event = LimitChange.Event

RELEASED = (
    "Active players",
    "New players",
    "Rounds",
    "Rounds voided",
    "Limits set or lowered",
    "Limits raised or removed",
    "Time-outs",
    "Self-exclusions",
    "Suspensions",
    "Deposits and spins refused",
    "Reality checks answered",
    "Cases opened",
    "Cases closed",
    "Contacts with players",
)
"""The figures of version 0.1, which keep their places in the CSV file."""

_SHORT = {
    "up to 24 hours": timedelta(days=1),
    "over 24 hours, up to 7 days": timedelta(days=7),
    "over 7 days, up to 30": timedelta(days=30),
    "over 30 days": None,
}
# Each is a little more than its months can be.
_TERMS = {
    "6 months": timedelta(days=190),
    "1 year": timedelta(days=370),
    "2 years": timedelta(days=740),
    "5 years": None,
}


def _players(span: Span) -> Iterator[Figure]:
    players = _accounts("Players", Player.objects.filter(is_staff=False))
    yield _accounts("Active players", active_between(*span))
    yield players.where("New players").within(span)
    yield Figure("Accounts closed", players.rows, "closed_at", "", lambda _: "Closed").within(span)
    yield Figure("Rounds", Round.objects.all(), "played_at", describe=_round).within(span)
    yield Figure("Rounds voided", Void.objects.all(), "at", "round__player").within(span)
    yield Figure("Deposits and spins refused", Attempt.objects.all(), "at").within(span)
    answered = RealityCheck.objects.all()
    yield Figure("Reality checks answered", answered, "answered_at", describe=_played).within(span)


def _limits_held(span: Span) -> Iterator[Figure]:
    """Of the accounts that were open as the last day ended."""
    by_then = LimitChange.objects.filter(at__lt=span.end)
    same = {name: OuterRef(name) for name in ("player", "kind", "period")}
    latest = by_then.filter(~Exists(by_then.filter(**same, pk__gt=OuterRef("pk"))))
    own = latest.filter(amount__isnull=False)
    was_open = Player.objects.filter(is_staff=False, date_joined__lt=span.end).exclude(
        closed_at__lt=span.end
    )
    players = _accounts("Players with an open account", was_open)
    yield players
    yield players.where("Players with a limit of their own", pk__in=own.values("player"))
    for kind in Limit.Kind.values:
        holders = own.filter(kind=kind).values("player")
        yield players.part(f"Players with a {kind} limit", pk__in=holders)
    capped = latest.filter(cap__isnull=False).values("player")
    yield players.where("Players with a cap on their account", pk__in=capped)


def _limit_changes(span: Span) -> Iterator[Figure]:
    changes = Figure("Changes", LimitChange.objects.all(), "at").within(span)
    yield changes.where("Limits set or lowered", event__in=(Event.SET, Event.LOWERED))
    yield changes.part("Limits set", event=Event.SET)
    yield changes.part("Limits lowered", event=Event.LOWERED)
    yield changes.where("Increases requested", event=Event.REQUESTED)
    yield changes.where("Limits raised or removed", event=Event.RAISED)
    yield changes.where("Increases declined", event=Event.DECLINED)
    yield changes.where("Caps changed", event=Event.CAPPED)
    yield Figure("Offers of a first limit declined", DeclinedOffer.objects.all(), "at").within(span)


def _breaks(span: Span) -> Iterator[Figure]:
    breaks = Figure("Breaks", Break.objects.all(), "started_at").within(span)
    yield (time_outs := breaks.where("Time-outs", kind=Break.Kind.TIME_OUT))
    yield from _by_length(time_outs, "until", _SHORT)
    yield (exclusions := breaks.where("Self-exclusions", kind=Break.Kind.SELF_EXCLUSION))
    yield from _by_length(exclusions, "until", _TERMS)
    yield exclusions.part("Self-exclusions with no end", until=None)
    yield (suspensions := breaks.where("Suspensions", kind=Break.Kind.SUSPENSION))
    yield from _by_length(suspensions, "lifting__at", _SHORT)
    yield suspensions.part("Suspensions not yet ended", lifting=None)


def _markers(span: Span) -> Iterator[Figure]:
    markers = Figure("Markers raised", Marker.objects.all(), "raised_at", "case__player")
    yield from _by_choice(markers.within(span), "Markers", "kind", Marker.Kind)
    yield Figure("Cases opened", Case.objects.all(), "opened_at").within(span)
    yield Figure("Cases closed", Case.objects.all(), "closed_at", describe=_outcome).within(span)


def _staffs_work(span: Span) -> Iterator[Figure]:
    contacts = Figure("Contacts with players", Contact.objects.all(), "at", describe=_contact)
    yield from _by_choice(contacts.within(span), "Contacts", "channel", Contact.Channel)
    reviews = Figure("Limit reviews", LimitReview.objects.all(), "at", describe=_review)
    yield from _by_choice(reviews.within(span), "Reviews", "decision", LimitReview.Decision)
    made = Check.objects.exclude(result=Check.Result.VOID)
    checks = Figure("Checks recorded", made, "at", describe=_check)
    yield from _by_choice(checks.within(span), "Checks", "kind", Check.Kind)


_SECTIONS: dict[str, Callable[[Span], Iterator[Figure]]] = {
    "Players and play": _players,
    "Limits at the end of the last day": _limits_held,
    "Changes to limits": _limit_changes,
    "Breaks begun": _breaks,
    "Markers and cases": _markers,
    "Contacts, reviews and checks": _staffs_work,
    "Complaints": complaints.figures,
}


def sections(span: Span) -> dict[str, list[Figure]]:
    """By heading. No query is run until a figure's value or rows are asked for."""
    return {title: list(figures(span)) for title, figures in _SECTIONS.items()}


def money_rows(span: Span) -> list[Figure]:
    """The rows behind the sums of `reconciliation.totals_between`."""
    cash = Transfer.objects.filter(APART_FROM_PLAY)
    moved = Figure("Transfers", cash, "created_at", describe=_transfer).within(span)
    opening, closing = (
        Figure(name, last_transfers(moment, Player.objects.all()), "created_at", describe=_balance)
        for name, moment in zip(("Opening balances", "Closing balances"), span, strict=True)
    )
    return [
        opening,
        moved.where("Deposits", kind=Transfer.Kind.DEPOSIT),
        moved.where("Withdrawals", kind=Transfer.Kind.WITHDRAWAL),
        Figure("Stakes and returns", Round.objects.all(), "played_at", describe=_round).within(
            span
        ),
        moved.where("Corrections", kind__in=CORRECTIONS),
        closing,
    ]


def find(key: str, span: Span) -> Figure | None:
    figures = chain(money_rows(span), *sections(span).values())
    return next((each for each in figures if each.key == key), None)


def _accounts(name: str, players: Any) -> Figure:
    return Figure(name, players, "date_joined", "", lambda _: "Joined")


def _by_length(breaks: Figure, end: str, lengths: dict[str, timedelta | None]) -> Iterator[Figure]:
    """`lengths` gives the longest in each part, shortest first."""
    longer = Q(**{f"{end}__isnull": False})
    for words, longest in lengths.items():
        within = Q(**{f"{end}__lte": F("started_at") + longest}) if longest else Q()
        yield breaks.part(f"{breaks.name} of {words}", longer, within)
        longer = Q(**{f"{end}__gt": F("started_at") + (longest or timedelta())})


def _by_choice(whole: Figure, noun: str, field: str, choices: Any) -> Iterator[Figure]:
    yield whole
    for choice in choices:
        yield whole.part(f"{noun}: {choice.label.lower()}", **{field: choice})


def _round(round: Round) -> str:
    return f"{round}: staked {format_money(round.staked)}, returned {format_money(round.returned)}"


def _played(check: RealityCheck) -> str:
    net = format_money(check.returned - check.staked, signed=True)
    return f"After {counted(check.minutes_played, 'minute')} of play, at a net result of {net}"


def _transfer(transfer: Transfer) -> str:
    return f"{transfer.get_kind_display()}: {format_money(transfer.change, signed=True)}"


def _balance(transfer: Transfer) -> str:
    return f"Balance of {format_money(transfer.balance_after)}, after transfer {transfer.number}"


def _outcome(case: Case) -> str:
    return f"{case}: {case.get_outcome_display().lower()}"


def _contact(contact: Contact) -> str:
    return f"{contact.get_channel_display()}: {contact.summary}"


def _review(review: LimitReview) -> str:
    return f"{review}: {review.get_decision_display().lower()}"


def _check(check: Check) -> str:
    return f"{check}: {check.get_result_display().lower()}"
