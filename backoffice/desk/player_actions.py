"""What staff can do from a player's file."""

from typing import Any

from django import forms

from backoffice import contacts, interventions, proposals
from backoffice.desk.actions import Action, ReasonForm, TextField
from backoffice.desk.approvals import proposed
from backoffice.desk.stale import Facts
from backoffice.models import Contact, Proposal, Right
from casino.days import DayField
from casino.lock import time_for
from casino.models import Player
from responsible_gaming import wording
from responsible_gaming.bars import bars_of, breaks_at
from responsible_gaming.checks.repayment import is_under_age
from responsible_gaming.models import Break, Limit
from responsible_gaming.pages.forms import TermField, TimeOutForm, amount_field
from responsible_gaming.periods import Period


class _OnFile(Action[Player]):
    def facts(self) -> Facts:
        """Nothing: a change to the account's own details is no reason to hold these up."""
        return {}


def _in_force(player: Player, kind: Break.Kind) -> Facts:
    """A colleague, or the player, may have acted on the same request."""
    breaks = breaks_at(player, time_for(player))
    return {f"{kind.label} in force": [str(each) for each in breaks if each.kind == kind]}


class AddNote(_OnFile):
    right = Right.ADD_NOTES
    title = "Add a note"
    explanation = "The player does not see it, and nobody can change it."

    class Form(forms.Form):
        text = TextField(label="Note")

    def perform(self, answers: dict[str, Any]) -> str:
        contacts.add_note(actor=self.actor, player=self.subject, **answers)
        return "The note is in the timeline."


class LogContact(_OnFile):
    right = Right.PROTECT_PLAYERS
    title = "Log a contact"
    explanation = "The desk then compares the player’s 14 days before it with the 14 after."

    class Form(forms.Form):
        channel = forms.ChoiceField(
            choices=[each for each in Contact.Channel.choices if each[0] != Contact.Channel.MESSAGE]
        )
        summary = TextField(label="What was said")

    def perform(self, answers: dict[str, Any]) -> str:
        contacts.log_contact(actor=self.actor, player=self.subject, **answers)
        return "The contact is logged."


class _AskedFor(forms.Form):
    reason = TextField(label="How they asked", help_text="And how you made sure that it was they.")


class RecordTimeOut(Action[Player]):
    right = Right.RECORD_BREAKS
    title = "Record a time-out"
    explanation = (
        "For a player who has asked for one. It starts at once, and nobody can shorten it."
    )
    is_grave = True

    class Form(_AskedFor, TimeOutForm):
        pass

    def facts(self) -> Facts:
        return _in_force(self.subject, Break.Kind.TIME_OUT)

    def perform(self, answers: dict[str, Any]) -> str:
        taken = interventions.record_time_out(actor=self.actor, player=self.subject, **answers)
        return f"Recorded: {taken}."


class RecordExclusion(Action[Player]):
    right = Right.RECORD_BREAKS
    title = "Record an exclusion"
    explanation = (
        "For a player who has asked for one. It has the same effect as their own: it starts at "
        "once, their prisoners are refunded, and nobody can end it early."
    )
    is_grave = True

    class Form(_AskedFor):
        months = TermField(label="Length")
        field_order = ["months"]

    def facts(self) -> Facts:
        return _in_force(self.subject, Break.Kind.SELF_EXCLUSION)

    def perform(self, answers: dict[str, Any]) -> str:
        taken = interventions.record_exclusion(actor=self.actor, player=self.subject, **answers)
        return f"Recorded: {taken}."


class SetCap(Action[Player]):
    right = Right.PROTECT_PLAYERS
    title = "Set a cap"
    explanation = (
        "The lower of the cap and the player’s own limit applies. A first or lower cap applies at "
        "once; a higher one, or its removal, waits for a colleague’s approval."
    )

    class Form(forms.Form):
        kind = forms.ChoiceField(label="On", choices=Limit.Kind.choices)
        period = forms.ChoiceField(label="Per", choices=Period.choices)
        cap = forms.CharField(
            label="Amount",
            required=False,
            help_text="Minutes, for time. Leave it empty to propose that the cap be removed.",
            widget=forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"}),
        )
        reason = TextField(
            help_text="It goes in the audit log. The player is told only the amount."
        )

        def clean_cap(self) -> Any:
            kind, period = (self.cleaned_data.get(name, "") for name in ("kind", "period"))
            return amount_field(kind, period, required=False).clean(self.cleaned_data["cap"])

    def facts(self) -> Facts:
        capped = self.subject.limits.exclude(cap=None).order_by("pk")
        return {"caps": [f"{each.name} {wording.quantity(each.kind, each.cap)}" for each in capped]}

    def perform(self, answers: dict[str, Any]) -> str:
        proposal = interventions.set_cap(actor=self.actor, player=self.subject, **answers)
        return proposed(proposal) if proposal else "The cap applies from now on."


def _suspension_of(player: Player) -> Break | None:
    return bars_of(player, time_for(player)).suspension


class Suspend(_OnFile):
    right = Right.PROTECT_PLAYERS
    title = "Suspend"
    explanation = (
        "It stops deposits and spins at once, and never withdrawals. Ending it takes two people."
    )
    is_grave = True

    def applies(self) -> bool:
        return not _suspension_of(self.subject)

    def perform(self, answers: dict[str, Any]) -> str:
        interventions.suspend(actor=self.actor, player=self.subject, **answers)
        return f"{self.subject} is suspended."


class ProposeEndOfSuspension(Action[Player]):
    right = Right.PROTECT_PLAYERS
    title = "Propose to end the suspension"
    explanation = "It ends when a colleague in Compliance approves. The player’s own breaks stay."

    def applies(self) -> bool:
        suspension, kind = _suspension_of(self.subject), Proposal.Kind.END_SUSPENSION
        return bool(suspension and not proposals.open_proposal(self.subject, kind, suspension.pk))

    def facts(self) -> Facts:
        suspension = _suspension_of(self.subject)
        return {"suspended_since": suspension and suspension.started_at}

    def perform(self, answers: dict[str, Any]) -> str:
        actor, player = self.actor, self.subject
        return proposed(
            interventions.propose_end_of_suspension(actor=actor, player=player, **answers)
        )


class CorrectIdentity(Action[Player]):
    right = Right.PROTECT_PLAYERS
    title = "Correct name or birth date"
    explanation = (
        "A change voids their identity check, and a birth date under 18 suspends them at once. The "
        "account is then compared again with those that are on a break or closed."
    )

    class Form(ReasonForm):
        first_name = forms.CharField(max_length=100)
        last_name = forms.CharField(max_length=100, required=False)
        date_of_birth = DayField()
        field_order = ["first_name", "last_name", "date_of_birth"]

    def initial(self) -> dict[str, Any]:
        return {name: getattr(self.subject, name) for name in self.Form.field_order}

    def perform(self, answers: dict[str, Any]) -> str:
        interventions.correct_identity(actor=self.actor, player=self.subject, **answers)
        if is_under_age(self.subject):
            return "The account is corrected. They were found to be under 18: see their case."
        return "The account is corrected."
