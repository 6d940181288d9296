"""What each kind of proposal does once it is approved. Each runs under the player's lock."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy

from backoffice import sentences, voids
from backoffice.erasure import erase
from backoffice.models import Proposal
from backoffice.refusals import NeedsSecondPerson
from casino.models import Player
from casino.money import format_money
from casino.notices import notify
from responsible_gaming import breaks, caps, closing, identity, wording
from wallet import corrections
from wallet.ledger import wallet_of

Facts = dict[str, Any]
Effect = Callable[[Proposal, datetime], tuple[Facts, Facts]]
"""Gives the state before and after, for the audit log."""


def _adjust(proposal: Proposal, now: datetime) -> tuple[Facts, Facts]:
    player, amount = proposal.player, proposal.amount or 0
    before = wallet_of(player).balance
    after = corrections.adjust(player=player, amount=amount, reference=proposal.id).balance
    _conclude(proposal, sentences.balance_adjusted(change=amount), now)
    return {"balance": format_money(before)}, {"balance": format_money(after)}


def _void(proposal: Proposal, now: datetime) -> tuple[Facts, Facts]:
    before = wallet_of(proposal.player).balance
    void = voids.void_round(proposal.player.rounds.get(pk=proposal.subject))
    _conclude(proposal, sentences.round_voided(change=void.amount), now)
    return {"balance": format_money(before)}, {
        "balance": format_money(before + void.amount),
        "shortfall": format_money(void.shortfall),
    }


def _loosen_cap(proposal: Proposal, now: datetime) -> tuple[Facts, Facts]:
    kind, period = proposal.subject.split(":")
    caps.loosen_cap(
        actor=_approver(proposal),
        player=proposal.player,
        kind=kind,
        period=period,
        cap=proposal.amount,
        reason=proposal.note,
    )
    before, after = (wording.quantity(kind, cap) for cap in (proposal.replaces, proposal.amount))
    return {"cap": before}, {"cap": after}


def _end_suspension(proposal: Proposal, now: datetime) -> tuple[Facts, Facts]:
    suspension = proposal.player.breaks.get(pk=proposal.subject)
    breaks.lift_suspension(
        suspension, proposed_by=proposal.proposed_by, approved_by=_approver(proposal)
    )
    return {"suspended": True}, {"suspended": False}


def _clear_match(proposal: Proposal, now: datetime) -> tuple[Facts, Facts]:
    match = proposal.player.matches.get(pk=proposal.subject)
    before = match.status
    identity.clear_match(actor=_approver(proposal), match=match)
    return {"status": before}, {"status": match.status}


def _erase(proposal: Proposal, now: datetime) -> tuple[Facts, Facts]:
    erase(proposal.player)
    proposal.refresh_from_db(fields=["reason", "note"])
    return {"erased": False}, {"erased": True}


def _approver(proposal: Proposal) -> Player:
    if proposal.decided_by is None:
        raise NeedsSecondPerson
    return proposal.decided_by


def _conclude(proposal: Proposal, message: str, now: datetime) -> None:
    """Tell the player of a correction. One whose account is closed cannot come to withdraw it."""
    if Player.objects.filter(pk=proposal.player_id, closed_at__isnull=False).exists():
        closing.pay_out(proposal.player)
    notify(
        player=proposal.player,
        kind=proposal.kind,
        key=proposal.id,
        message=message,
        link=reverse("wallet:home"),
        email_subject=gettext_lazy("A correction to your account"),
        now=now,
    )


EFFECTS: dict[str, Effect] = {
    Proposal.Kind.ADJUSTMENT: _adjust,
    Proposal.Kind.VOID: _void,
    Proposal.Kind.LOOSER_CAP: _loosen_cap,
    Proposal.Kind.END_SUSPENSION: _end_suspension,
    Proposal.Kind.CLEAR_MATCH: _clear_match,
    Proposal.Kind.ERASURE: _erase,
}
