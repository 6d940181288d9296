"""What each kind of proposal does once it is approved. Each runs under the player's lock."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.urls import reverse

from backoffice import voids
from backoffice.models import Proposal
from casino.money import format_money
from casino.notices import notify
from wallet import corrections
from wallet.ledger import wallet_of

Facts = dict[str, Any]
Effect = Callable[[Proposal, datetime], tuple[Facts, Facts]]
"""Gives the state before and after, for the audit log."""


def _adjust(proposal: Proposal, now: datetime) -> tuple[Facts, Facts]:
    player, amount = proposal.player, proposal.amount or 0
    before = wallet_of(player).balance
    after = corrections.adjust(player=player, amount=amount, reference=proposal.id).balance
    _tell(proposal, f"We corrected your balance by {format_money(amount, signed=True)}.", now)
    return {"balance": format_money(before)}, {"balance": format_money(after)}


def _void(proposal: Proposal, now: datetime) -> tuple[Facts, Facts]:
    before = wallet_of(proposal.player).balance
    void = voids.void_round(proposal.player.rounds.get(pk=proposal.subject))
    change = format_money(void.amount, signed=True)
    _tell(proposal, f"We voided one of your rounds, which changed your balance by {change}.", now)
    return {"balance": format_money(before)}, {
        "balance": format_money(before + void.amount),
        "shortfall": format_money(void.shortfall),
    }


def _tell(proposal: Proposal, message: str, now: datetime) -> None:
    notify(
        player=proposal.player,
        kind=proposal.kind,
        key=proposal.id,
        message=message,
        link=reverse("wallet:home"),
        email_subject="A correction to your account",
        now=now,
    )


EFFECTS: dict[str, Effect] = {
    Proposal.Kind.ADJUSTMENT: _adjust,
    Proposal.Kind.VOID: _void,
}
