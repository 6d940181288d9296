"""Four eyes: one person proposes with a reason, another approves, and it takes effect once."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from backoffice import erasure, grounds, voids
from backoffice.effects import EFFECTS
from backoffice.models import Proposal, Right
from backoffice.models.proposal import MONEY
from backoffice.refusals import CannotDo, NeedsSecondPerson, check_not_erased, stated
from backoffice.roles import holders, may, require
from backoffice.table_names import table_name
from casino import audit_log
from casino.lock import locked
from casino.models import Player
from casino.money import MAX_AMOUNT, Cents, format_money
from casino.refusals import Invalid, StaffCannotPlay
from fairness.models import Round

Kind, Status = Proposal.Kind, Proposal.Status


def propose_adjustment(*, actor: Player, player: Player, amount: Cents, reason: str) -> Proposal:
    """Above zero it credits the player, and below it debits them."""
    if not 0 < abs(amount) <= MAX_AMOUNT:
        raise Invalid("An adjustment has to move some money.", field="amount")
    summary = f"{'Credit' if amount > 0 else 'Debit'} {format_money(abs(amount))}"
    draft = Proposal(
        kind=Kind.ADJUSTMENT, player=player, subject=str(amount), amount=amount, summary=summary
    )
    return propose(draft, actor=actor, reason=reason)


def propose_void(*, actor: Player, round: Round, reason: str) -> Proposal:
    voids.check_not_void(round)
    summary = f"Void a round of {format_money(round.staked)} on {table_name(round.table)}"
    draft = Proposal(kind=Kind.VOID, player=round.player, subject=str(round.id), summary=summary)
    return propose(draft, actor=actor, reason=reason)


def propose_erasure(*, actor: Player, player: Player, reason: str) -> Proposal:
    draft = Proposal(kind=Kind.ERASURE, player=player, summary="Erase the personal details")
    require(actor, draft.right)
    with locked(player) as now:
        if blockers := erasure.blockers_of(player, now):
            raise CannotDo(" ".join(blockers))
        return propose(draft, actor=actor, reason=reason)


def propose(draft: Proposal, *, actor: Player, reason: str) -> Proposal:
    require(actor, draft.right)
    if draft.player.is_staff:
        raise StaffCannotPlay
    with locked(draft.player) as now:
        check_not_erased(draft.player)
        if open_proposal(draft.player, draft.kind, draft.subject):
            raise CannotDo("This has been proposed already, and waits for a second person.")
        draft.proposed_by, draft.proposed_at, draft.reason = actor, now, stated(reason)
        draft.save(force_insert=True)
        audit_log.record(
            actor=actor,
            action=f"{draft.kind}_proposed",
            player=draft.player,
            target=_name(draft),
            reason=draft.reason,
            now=now,
        )
        return draft


def approve(*, actor: Player, proposal: Proposal, note: str = "") -> None:
    require(actor, proposal.right)
    if actor.pk == proposal.proposed_by_id:
        raise NeedsSecondPerson
    with locked(proposal.player) as now:
        _decide(proposal, Status.APPROVED, actor, note, now)
        try:
            if obstacle := grounds.obstacle(proposal):
                raise CannotDo(obstacle)
            before, after = EFFECTS[proposal.kind](proposal, now)
        except Exception:
            proposal.status = Status.OPEN  # as the row will be, after the rollback
            raise
        audit_log.record(
            actor=actor,
            action=f"{proposal.kind}_approved",
            player=proposal.player,
            target=_name(proposal),
            before=before,
            after=after,
            reason=proposal.note,  # an erasure has redacted it
            now=now,
        )


def reject(*, actor: Player, proposal: Proposal, note: str) -> None:
    """Turn a proposal down or, if it is one's own, withdraw it."""
    require(actor, proposal.right)
    status = Status.WITHDRAWN if actor.pk == proposal.proposed_by_id else Status.REJECTED
    with locked(proposal.player) as now:
        _decide(proposal, status, actor, stated(note, field="note"), now)
        audit_log.record(
            actor=actor,
            action=f"{proposal.kind}_{status}",
            player=proposal.player,
            target=_name(proposal),
            reason=proposal.note,
            now=now,
        )


def open_proposal(player: Player, kind: str, subject: object) -> Proposal | None:
    return player.proposals.filter(kind=kind, subject=str(subject), status=Status.OPEN).first()


def approvers(proposal: Proposal) -> QuerySet[Player]:
    return holders(proposal.right).exclude(pk=proposal.proposed_by_id)


def visible_to(user: Any) -> QuerySet[Proposal]:
    """The reasons for a cap or a suspension are part of a player's file."""
    everything = Proposal.objects.all()
    return everything if may(user, Right.READ_FILES) else everything.filter(kind__in=MONEY)


def waiting_for(member: Player) -> QuerySet[Proposal]:
    kinds = [kind for kind in Kind if may(member, Proposal(kind=kind).right)]
    return Proposal.objects.filter(status=Status.OPEN, kind__in=kinds).exclude(proposed_by=member)


def _decide(
    proposal: Proposal, status: Proposal.Status, actor: Player, note: str, now: datetime
) -> None:
    proposal.refresh_from_db(fields=["status", "decided_by"])
    if not proposal.is_open:
        raise CannotDo(f"{proposal.decided_by} has {proposal.status} this proposal already.")
    proposal.status, proposal.note = status, note
    proposal.decided_by, proposal.decided_at = actor, now
    proposal.save(update_fields=["status", "note", "decided_by", "decided_at"])


def _name(proposal: Proposal) -> str:
    return f"{proposal.summary} (proposal {proposal.id})"
