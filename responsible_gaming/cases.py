"""Cases: one open at most for each player, with the markers that are its reasons."""

from collections.abc import Mapping
from datetime import datetime

from django.urls import reverse

from casino import audit_log
from casino.lock import locked
from casino.models import Player
from casino.notices import notify
from responsible_gaming.bars import stretches_of
from responsible_gaming.checks.repayment import is_under_age, repayment_of
from responsible_gaming.markers.findings import unpaid_after_exclusion
from responsible_gaming.models import Case, Marker, Severity
from responsible_gaming.refusals import NotPossible
from responsible_gaming.sentences.signs import about_your_play
from wallet.ledger import wallet_of
from wallet.models import Payment

Outcome = Case.Outcome

PAID = "Nothing is owed any more."

_NOT_OF_PLAY = (Marker.Kind.UNPAID, Marker.Kind.UNDER_AGE)

_UNTRUE: dict[str, str] = {
    Outcome.LIMITED: "This player has no limit or cap. Set one, or choose another outcome.",
    Outcome.ON_BREAK: "This player has not been on a break since the case was opened.",
    Outcome.PAID: "This player’s balance has not been paid out since the case was opened.",
    Outcome.NOTHING_OWED: "This player still has money with us.",
}


def open_case(player: Player) -> Case | None:
    return player.cases.filter(closed_at=None).first()


def raise_markers(player: Player, found: Mapping[str, str], now: datetime) -> Case:
    """Open or update the player's case, under their lock. `found` has each marker's figures."""
    case = open_case(player) or player.cases.create(severity=Severity.MEDIUM, opened_at=now)
    for kind, figures in found.items():
        case.severity = max(case.severity, _note(case, kind, figures, now).severity)
    case.save(update_fields=["severity"])
    if signs := [figures for kind, figures in found.items() if kind not in _NOT_OF_PLAY]:
        notify(
            player=player,
            kind="about_your_play",
            key=case.pk,
            message=about_your_play(signs=signs),
            link=f"{reverse('protection:home')}#limits",
            now=now,
        )
    return case


def note_paid(case: Case, now: datetime) -> None:
    """An excluded player is owed nothing. If that was all the case was for, it closes by itself."""
    _note(case, Marker.Kind.UNPAID, PAID, now)
    if not case.markers.exclude(kind=Marker.Kind.UNPAID).exists():
        case.closed_at = now
        case.outcome = Outcome.PAID if _was_paid_out(case) else Outcome.NOTHING_OWED
        case.save(update_fields=["closed_at", "outcome"])


def assign(*, actor: Player, case: Case, assignee: Player | None) -> None:
    with locked(case.player) as now:
        _reload_open(case)
        before, case.assignee = case.assignee, assignee
        case.save(update_fields=["assignee"])
        audit_log.record(
            actor=actor,
            action="case_assigned",
            player=case.player,
            target=case,
            before={"assignee": str(before or "nobody")},
            after={"assignee": str(assignee or "nobody")},
            now=now,
        )


def unassign_all(*, actor: Player, assignee: Player) -> None:
    """Put the open cases of someone who can no longer work them back in the queue."""
    theirs = Case.objects.filter(assignee=assignee, closed_at=None)
    for case in theirs.select_related("player").order_by("player"):
        with locked(case.player):
            if theirs.filter(pk=case.pk).exists():
                assign(actor=actor, case=case, assignee=None)


def close(*, actor: Player, case: Case, outcome: str, note: str) -> None:
    with locked(case.player) as now:
        _reload_open(case)
        if unpaid := unpaid_after_exclusion(case.player, now):
            raise NotPossible(f"This case stays open until the player is paid. {unpaid}")
        if is_under_age(case.player) and (repayment := repayment_of(case.player)).owed:
            raise NotPossible(f"This case stays open until the player is paid. {repayment}")
        if not is_true_of(case, outcome):
            raise NotPossible(_UNTRUE[outcome], field="outcome")
        case.closed_at, case.closed_by = now, actor
        case.outcome, case.note = Outcome(outcome), note
        case.save()
        audit_log.record(
            actor=actor,
            action="case_closed",
            player=case.player,
            target=case,
            before={"status": "open"},
            after={"status": "closed", "outcome": case.get_outcome_display()},
            reason=note,
            now=now,
        )


def is_true_of(case: Case, outcome: str) -> bool:
    """Whether the records bear an outcome out. Of the others, staff's note is the record."""
    match outcome:
        case Outcome.LIMITED:
            return case.player.limits.exclude(amount=None, cap=None).exists()
        case Outcome.ON_BREAK:
            ends = (each.ends_at for each in stretches_of(case.player))
            return any(end is None or end > case.opened_at for end in ends)
        case Outcome.PAID:
            return _was_paid_out(case)
        case Outcome.NOTHING_OWED:
            return not _is_owed_money(case.player)
    return True


def _is_owed_money(player: Player) -> bool:
    pending = player.payments.filter(kind=Payment.Kind.WITHDRAWAL, status=Payment.Status.PENDING)
    return bool(wallet_of(player).balance) or pending.exists()


def _was_paid_out(case: Case) -> bool:
    """An adjustment or a void can empty a balance too, and pays nobody."""
    paid = case.player.payments.filter(
        kind=Payment.Kind.WITHDRAWAL,
        status=Payment.Status.COMPLETED,
        settled_at__gte=case.opened_at,
    )
    return paid.exists() and not _is_owed_money(case.player)


def _note(case: Case, kind: str, figures: str, now: datetime) -> Marker:
    """Keep a finding, and make it the marker's latest. Two sweeps at once keep it once."""
    latest = {"figures": figures, "updated_at": now}
    marker, is_new = case.markers.get_or_create(kind=kind, defaults={**latest, "raised_at": now})
    if is_new or marker.figures != figures:
        case.markers.filter(pk=marker.pk).update(**latest)
        marker.findings.create(at=now, figures=figures)
    return marker


def _reload_open(case: Case) -> None:
    case.refresh_from_db()
    if case.closed_at:
        raise NotPossible("This case is closed already.")
