"""What has changed since a proposal was made: some of it bars approval, and the rest is shown."""

from collections.abc import Iterator

from backoffice import erasure
from backoffice.changes import sentence, subject_of
from backoffice.models import Proposal
from backoffice.models.proposal import MONEY
from backoffice.roles import holders
from casino.lock import time_for
from casino.models import AuditEvent
from responsible_gaming import caps
from responsible_gaming.checks.repayment import is_under_age
from responsible_gaming.models import IdentityMatch, LimitChange, Marker

Kind = Proposal.Kind

_PROTECTIVE_ACTIONS = ("note_added", "contact_logged", "cap_set", "identity_corrected")


def obstacle(proposal: Proposal) -> str | None:
    """Why it cannot be approved any more, if the thing that it was about has changed."""
    found = next(_obstacles(proposal), None)
    return found and f"{found} since this was proposed. Reject it, and look again."


def news(proposal: Proposal) -> list[str]:
    """What its proposer could not know, and its approver should."""
    player, since = proposal.player, proposal.proposed_at
    events = player.audit_events.filter(at__gt=since).select_related("actor").order_by("at")
    told = []
    if not holders(proposal.right).filter(pk=proposal.proposed_by_id).exists():
        told.append(f"{proposal.proposed_by}, who proposed it, is no longer in {proposal.role}")
    if player.closed_at and player.closed_at > since:
        told.append("The account was closed")
    if proposal.kind in MONEY:
        corrections = events.filter(action__in=[f"{kind}_approved" for kind in MONEY])
        return [*told, *(f"Approved: {subject_of(event)}" for event in corrections)]
    markers = Marker.objects.filter(case__player=player, raised_at__gt=since)
    return [
        *told,
        *(f"A break began: {each}" for each in player.breaks.filter(started_at__gt=since)),
        *(f"A marker was raised: {each.get_kind_display()}" for each in markers),
        *(f"It resembles {each.other}" for each in player.matches.filter(found_at__gt=since)),
        *(
            f"{sentence(event.action)}, by {event.actor}"
            for event in events.filter(action__in=_PROTECTIVE_ACTIONS)
        ),
    ]


def _obstacles(proposal: Proposal) -> Iterator[str]:
    player, since = proposal.player, proposal.proposed_at
    if proposal.kind == Kind.LOOSER_CAP:
        kind, period = proposal.subject.split(":")
        changes = player.limit_changes.filter(
            kind=kind, period=period, event=LimitChange.Event.CAPPED, at__gt=since
        )
        if changes.exists() or caps.cap_of(player, kind, period) != proposal.replaces:
            yield "The cap has changed"
    elif proposal.kind == Kind.END_SUSPENSION and is_under_age(player):
        yield "The player has been found to be under 18"
    elif proposal.kind == Kind.CLEAR_MATCH:
        match = player.matches.get(pk=proposal.subject)
        is_kept = match.status == IdentityMatch.Status.CONFIRMED
        if is_kept and match.decided_at and match.decided_at > since:
            yield f"{match.decided_by} has chosen to keep the hold"
        if match.other.breaks.filter(started_at__gt=since).exists():
            yield f"{match.other} has begun a break"
        if AuditEvent.objects.filter(
            player__in=(player, match.other), action="identity_corrected", at__gt=since
        ).exists():
            yield "A name or birth date has been corrected"
    elif proposal.kind == Kind.ERASURE:
        for blocker in erasure.blockers_of(player, time_for(player)):
            yield f"{blocker} That has come up"
