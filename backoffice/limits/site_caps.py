"""Changing the caps for everyone. A lower one applies at once, and a looser one takes four eyes."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from backoffice.limits import figures, register
from backoffice.models import CapProposal, Right
from backoffice.refusals import CannotDo, NeedsSecondPerson, stated
from backoffice.roles import require
from casino import audit_log
from casino.accounts.players import ADULT, OLDEST
from casino.lock import everyone_locked, locked
from casino.models import Player
from casino.refusals import Invalid
from responsible_gaming import limits, wording
from responsible_gaming.models import Limit, SiteCap
from responsible_gaming.models.site_caps import SiteCapTerms
from responsible_gaming.periods import Period
from wallet.models import Payment

Group, Status = SiteCap.Group, CapProposal.Status


class Reach(NamedTuple):
    """How many players a cap binds, how many of them it lowers, and how many it stops at once."""

    players: int
    lowered: int
    used_up: int


def set_cap(
    *,
    actor: Player,
    group: str,
    kind: str,
    period: str,
    amount: int | None,
    reason: str,
    under_age: int = 0,
) -> SiteCap | CapProposal:
    """A first or lower cap applies at once. A higher one, or none, becomes a proposal."""
    require(actor, Right.CAP_EVERYONE)
    cap = SiteCap(group=group, under_age=under_age, kind=kind, period=period, amount=amount)
    cap.actor, cap.reason = actor, stated(reason)
    with everyone_locked() as now:
        standing = check(cap)
        if standing and limits.is_looser(amount, than=standing.amount):
            return _propose(cap, standing, now)
        cap.at = now
        cap.save()
        _log(cap, "site_cap_set", actor, standing, cap.reason, now)
        _lapse_what_no_longer_fits(cap)
        return cap


def approve(*, actor: Player, proposal: CapProposal, note: str = "") -> SiteCap:
    require(actor, Right.CAP_EVERYONE)
    if actor.pk == proposal.proposed_by_id:
        raise NeedsSecondPerson
    with everyone_locked() as now:
        if (found := obstacle(proposal)) and _is_still_open(proposal):
            raise CannotDo(found)
        _decide(proposal, Status.APPROVED, actor, note, now)
        _log(proposal, "looser_site_cap_approved", actor, proposal.replaces, note, now)
        return SiteCap.objects.create(
            **proposal.key._asdict(),
            amount=proposal.amount,
            at=now,
            actor=proposal.proposed_by,
            approved_by=actor,
            reason=proposal.reason,
        )


def reject(*, actor: Player, proposal: CapProposal, note: str) -> None:
    """Turn a proposal down or, if it is one's own, withdraw it."""
    require(actor, Right.CAP_EVERYONE)
    status = Status.WITHDRAWN if actor.pk == proposal.proposed_by_id else Status.REJECTED
    with everyone_locked() as now:
        _decide(proposal, status, actor, stated(note, field="note"), now)
        action = f"looser_site_cap_{status}"
        audit_log.record(actor=actor, action=action, target=proposal, reason=note, now=now)


def check(cap: SiteCap) -> SiteCap | None:
    """Refuse a cap that makes no sense or changes nothing, and give the one that it replaces."""
    if cap.kind not in Limit.Kind.values or cap.period not in Period.values:
        raise Invalid("There is no such limit.")
    ages = range(ADULT + 1, OLDEST + 1) if Group(cap.group) == Group.UNDER_AGE else (0,)
    if cap.under_age not in ages:
        message = f"A cap by age needs one from {ADULT + 1} to {OLDEST}, and no other takes one."
        raise Invalid(message, field="under_age")
    limits.check_amount(cap.amount)
    standing = latest(cap)
    if cap.amount == (standing.amount if standing else None):
        message = "There is no such cap to remove." if cap.amount is None else "That is the cap."
        raise Invalid(f"{message} Enter another amount.", field="amount")
    return standing


def latest(cap: SiteCapTerms) -> SiteCap | None:
    return SiteCap.objects.filter(**cap.key._asdict()).order_by("pk").last()


def standing_caps() -> list[SiteCap]:
    caps = {cap.key: cap for cap in SiteCap.objects.select_related("actor").order_by("pk")}
    return [caps[key] for key in sorted(caps) if caps[key].amount is not None]


def reach_of(cap: SiteCap, now: datetime) -> Reach:
    """What a cap that is not yet set would do today."""
    bound = register.people_under([cap], register.open_accounts(), now)
    rows = register.rows_for([(id, cap.kind, cap.period) for id, _, caps in bound if caps], now)
    lowered = [row for row in rows if limits.is_looser(row.in_force, than=cap.amount)]
    figures.add_use(lowered, now)
    return Reach(len(rows), len(lowered), sum(row.used >= (cap.amount or 0) for row in lowered))


def obstacle(proposal: CapProposal) -> str | None:
    if latest(proposal) == proposal.replaces:
        return None
    return "The cap has changed since this was proposed. Reject it, and look again."


def waiting_for(member: Player) -> QuerySet[CapProposal]:
    return CapProposal.objects.filter(status=Status.OPEN).exclude(proposed_by=member)


def _propose(cap: SiteCap, standing: SiteCap, now: datetime) -> CapProposal:
    if standing.proposals.filter(status=Status.OPEN).exists():
        raise CannotDo("A change to this cap has been proposed already, and waits for a decision.")
    proposal = CapProposal.objects.create(
        **cap.key._asdict(),
        amount=cap.amount,
        replaces=standing,
        reason=cap.reason,
        proposed_by=cap.actor,
        proposed_at=now,
    )
    action = "looser_site_cap_proposed"
    audit_log.record(actor=cap.actor, action=action, target=proposal, reason=cap.reason, now=now)
    return proposal


def _is_still_open(proposal: CapProposal) -> bool:
    proposal.refresh_from_db(fields=["status", "decided_by"])
    return proposal.is_open


def _decide(proposal: CapProposal, status: str, actor: Player, note: str, now: datetime) -> None:
    if not _is_still_open(proposal):
        raise CannotDo(f"{proposal.decided_by} has {proposal.status} this proposal already.")
    proposal.status, proposal.note = status, note
    proposal.decided_by, proposal.decided_at = actor, now
    proposal.save(update_fields=["status", "note", "decided_by", "decided_at"])


def _log(
    cap: SiteCapTerms, action: str, actor: Player, was: SiteCap | None, reason: str, now: datetime
) -> None:
    audit_log.record(
        actor=actor,
        action=action,
        target=cap.name,
        before={"cap": wording.quantity(cap.kind, was.amount if was else None)},
        after={"cap": wording.quantity(cap.kind, cap.amount)},
        reason=reason,
        now=now,
    )


def _lapse_what_no_longer_fits(cap: SiteCap) -> None:
    if cap.kind != Limit.Kind.DEPOSIT:
        return
    pending = Payment.objects.filter(kind=Payment.Kind.DEPOSIT, status=Payment.Status.PENDING)
    for player in Player.objects.filter(pk__in=pending.values("player")).order_by("pk"):
        with locked(player) as now:
            limit = limits.limit_of(player, cap.kind, cap.period, now)
            limits.lapse_what_no_longer_fits(limit, now)
