"""Cases: one open at most for each player, with the markers that are its reasons."""

from collections.abc import Mapping
from datetime import datetime

from django.urls import reverse

from casino import audit_log
from casino.lock import locked
from casino.models import Player
from casino.notices import notify
from responsible_gaming.markers.findings import unpaid_after_exclusion
from responsible_gaming.models import Case, Marker, Severity
from responsible_gaming.refusals import NotPossible

PAID = "Nothing is owed any more."


def open_case(player: Player) -> Case | None:
    return player.cases.filter(closed_at=None).first()


def raise_markers(player: Player, found: Mapping[str, str], now: datetime) -> Case:
    """Open or update the player's case, under their lock. `found` has each marker's figures."""
    case = open_case(player) or player.cases.create(severity=Severity.MEDIUM, opened_at=now)
    for kind, figures in found.items():
        changes = {"figures": figures, "updated_at": now}
        marker, _ = case.markers.update_or_create(
            kind=kind, defaults=changes, create_defaults={**changes, "raised_at": now}
        )
        case.severity = max(case.severity, marker.severity)
    case.save(update_fields=["severity"])
    if signs := [figures for kind, figures in found.items() if kind != Marker.Kind.UNPAID]:
        notify(
            player=player,
            kind="about_your_play",
            key=case.pk,
            message=f"About your recent play: {' '.join(signs)} You can set a limit at any time.",
            link=f"{reverse('protection:home')}#limits",
            now=now,
        )
    return case


def note_paid(case: Case, now: datetime) -> None:
    """An excluded player has been paid. If that was all the case was for, it closes by itself."""
    case.markers.filter(kind=Marker.Kind.UNPAID).update(figures=PAID, updated_at=now)
    if not case.markers.exclude(kind=Marker.Kind.UNPAID).exists():
        case.closed_at, case.outcome = now, Case.Outcome.PAID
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


def close(*, actor: Player, case: Case, outcome: str, note: str) -> None:
    with locked(case.player) as now:
        _reload_open(case)
        if unpaid := unpaid_after_exclusion(case.player, now):
            raise NotPossible(f"This case stays open until the player is paid. {unpaid}")
        case.closed_at, case.closed_by = now, actor
        case.outcome, case.note = Case.Outcome(outcome), note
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


def _reload_open(case: Case) -> None:
    case.refresh_from_db()
    if case.closed_at:
        raise NotPossible("This case is closed already.")
