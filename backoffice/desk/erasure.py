"""Proposing to erase a closed account's personal details."""

from typing import Any

from backoffice import erasure, proposals
from backoffice.desk.actions import Action, ReasonForm, TextField
from backoffice.desk.approvals import proposed
from backoffice.desk.stale import Facts
from backoffice.models import Proposal, Right
from casino.lock import time_for
from casino.models import Player


class ProposeErasure(Action[Player]):
    right = Right.PROTECT_PLAYERS
    title = "Propose erasure"
    explanation = (
        "Once a colleague in Compliance approves, the name, addresses, birth date and password are "
        "gone for good. The ledger, the rounds and what staff did stay, under no name."
    )
    is_grave = True

    class Form(ReasonForm):
        reason = TextField(help_text="Such as when and how they asked. It goes in the audit log.")

    def applies(self) -> bool:
        player = self.subject
        return bool(
            player.closed_at
            and not player.erased_at
            and not proposals.open_proposal(player, Proposal.Kind.ERASURE, "")
        )

    def facts(self) -> Facts:
        """Nothing: the service checks all that matters, now and at the approval."""
        return {}

    def cautions(self) -> list[str]:
        return [f"Not yet. {each}" for each in self._blockers()]

    def perform(self, answers: dict[str, Any]) -> str:
        return proposed(proposals.propose_erasure(actor=self.actor, player=self.subject, **answers))

    def _blockers(self) -> list[str]:
        return erasure.blockers_of(self.subject, time_for(self.subject))
