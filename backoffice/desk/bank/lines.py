"""The review queue: the lines that an import could not settle, and what staff do with each."""

import re
from contextlib import suppress
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from stdnum import iban

from backoffice.bank import lines
from backoffice.bank.books import with_state
from backoffice.desk import cells
from backoffice.desk.actions import Action, TextField
from backoffice.desk.bank.lists import BankList, amount, reason_label, state_badge
from backoffice.desk.cells import column
from backoffice.desk.lists import choice_filter, field_filter
from backoffice.desk.pages import StaffRequest, list_url, show
from backoffice.desk.stale import Facts
from backoffice.models import Right
from backoffice.payouts import bounces
from backoffice.roles import may
from casino.money import UnreadableAmount, parse_money
from wallet.bank import review, secrecy, suggestions
from wallet.bank.amounts import format_amount
from wallet.bank.references import look_up, references_in
from wallet.models import BankLine, LineDecision, Payment

Kind, Reason = LineDecision.Kind, LineDecision.Reason

EXPLANATIONS: dict[str, str] = {
    Reason.NO_REFERENCE: "It has none of our references. Nothing is credited on a guess.",
    Reason.SEVERAL: "It has more than one of our references, so it is not clear what it pays.",
    Reason.AMOUNT: "Its amount is not that of the payment whose reference it has.",
    Reason.CURRENCY: "It is in another currency than the payment whose reference it has.",
    Reason.LATE: "Its deposit was no longer pending when the line was imported.",
    Reason.BREAK: "The player has been on a break since announcing it. The money has to go back.",
    Reason.BARRED: "The player’s account was closed, or under review, when it was imported.",
    Reason.TWICE: "Its reference has been used: this looks like a second transfer.",
    Reason.REVERSED: (
        "The bank undid a transaction. If that was credited, propose an adjustment on the "
        "player’s statement, and then close this line."
    ),
    Reason.BOUNCED: "Money that the site paid out has come back. It is still owed.",
    Reason.REFUND: "It looks like the transfer with which staff sent a rejected deposit back.",
}


class _Decide(Action[BankLine]):
    right = Right.MOVE_MONEY

    def about(self) -> str:
        line = self.subject
        return f"{line}, of {format_amount(line.amount, line.currency)} on {cells.day(line.booked)}"

    def applies(self) -> bool:
        return review.waiting_lines().filter(pk=self.subject.pk).exists()

    def facts(self) -> Facts:
        return {each.reference: each.status for each in review.named_by(self.subject)}

    def back(self) -> str:
        return list_url(BankLine)


class _Move(_Decide):
    def cautions(self) -> list[str]:
        line = self.subject
        return [
            *(
                f"{other}, from another file, looks the same. If the two are one transfer, close "
                "this line as a repeat."
                for other in suggestions.look_alikes(line)
            ),
            *(
                f"The bank reversed this amount in {other}. Check that the money is still there."
                for other in suggestions.reversals_of(line)
            ),
        ]


class Match(_Move):
    title = "Match it to a deposit"
    explanation = (
        "What arrived is credited to that deposit’s player, if it passes every limit now and no "
        "break has come between. A deposit that staff settled by hand is only linked to the line."
    )

    class Form(forms.Form):
        deposit = forms.CharField(label="The deposit’s reference", max_length=200)
        reason = TextField(help_text="How you know whose it is. It goes in the audit log.")

        def clean_deposit(self) -> Payment:
            found = list(look_up(references_in(self.cleaned_data["deposit"])).values())
            if len(found) != 1 or not isinstance(found[0], Payment):
                raise forms.ValidationError("Give the reference of one deposit. See Payments.")
            return found[0]

    def applies(self) -> bool:
        return self.subject.amount > 0 and not self.subject.is_reversal and super().applies()

    def initial(self) -> dict[str, Any]:
        quoted = self.subject.references
        return {"deposit": self.request.GET.get("deposit", "" if " " in quoted else quoted)}

    def perform(self, answers: dict[str, Any]) -> str:
        decision = lines.match(actor=self.actor, line=self.subject, **answers)
        if decision.kind == Kind.LINKED:
            return f"{self.about()}, is linked to {decision.payment}. No money has moved."
        return f"{self.about()}, is credited to {answers['deposit'].player}."


class SendBack(_Move):
    title = "Send it back"
    explanation = (
        "It waits under Money sent back until it is paid to the account that it came from. "
        "A deposit that waited for it is rejected, and the player is told."
    )
    is_grave = True

    class Form(forms.Form):
        name = forms.CharField(label="The payer’s name", required=False, max_length=140)
        account = forms.CharField(
            label="The payer’s account",
            required=False,
            max_length=60,
            help_text="The statement does not give it. Copy it from the bank, if you can.",
        )
        reason = TextField(required=False)

        def clean_account(self) -> str:
            typed: str = self.cleaned_data["account"]
            if not re.match(r"[A-Z]{2}\d\d", secrecy.compact(typed)):
                return typed
            if not iban.is_valid(typed, check_country=False):
                raise forms.ValidationError("That is not a valid IBAN. Check it for a slip.")
            return iban.compact(typed)

    def applies(self) -> bool:
        return super().applies() and not review.why_it_cannot_move(self.subject)

    def cautions(self) -> list[str]:
        return super().cautions() + [
            f"Staff settled {each.deposit} by hand, for this amount, and no line shows its money. "
            "If this is that money, match the two instead."
            for each in suggestions.deposits_for(self.subject)
            if each.is_settled_by_hand and each.deposit.amount == self.subject.amount
        ]

    def form(self, data: Any = None) -> forms.Form:
        form, details = super().form(data), self.subject.details
        for field, known in (("name", details.name), ("account", details.sealed_account)):
            if known:
                del form.fields[field]
        return form

    def perform(self, answers: dict[str, Any]) -> str:
        bank_return = lines.send_back(actor=self.actor, line=self.subject, **answers)
        return f"{self.about()}, waits to be paid back as {bank_return.reference}."


class PayAgain(_Decide):
    title = "Pay it again"
    explanation = (
        "The payout waits in full for a new batch, and its player has been told or now is. "
        "Nothing returns to a balance."
    )

    class Form(forms.Form):
        reason = TextField(required=False)

    def applies(self) -> bool:
        return super().applies() and bool(bounces.bounced_in(self.subject))

    def perform(self, answers: dict[str, Any]) -> str:
        owed = bounces.pay_again(actor=self.actor, line=self.subject, **answers)
        if owed.status == Payment.Status.COMPLETED:
            return f"This was known, and {owed} has been paid again since."
        return f"{owed} waits to be paid again."


class NotAPlayers(_Decide):
    title = "Mark as not a player’s"
    explanation = "It is the operator’s own money, such as interest or a top-up. Nothing moves."

    def perform(self, answers: dict[str, Any]) -> str:
        lines.set_aside(actor=self.actor, line=self.subject, kind=Kind.NOT_A_PLAYERS, **answers)
        return f"{self.about()}, is marked as not a player’s."


class Close(_Decide):
    title = "Close it"
    explanation = "It leaves the queue, and nothing moves."

    class Form(forms.Form):
        kind = forms.ChoiceField(
            label="Why",
            widget=forms.RadioSelect,
            choices={
                Kind.REPEAT.value: "It is the same transfer as another line",
                Kind.CLOSED.value: "It has been dealt with in another way",
            },
        )
        reason = TextField(help_text="It goes in the audit log.")

    def perform(self, answers: dict[str, Any]) -> str:
        lines.set_aside(actor=self.actor, line=self.subject, **answers)
        return f"{self.about()}, is closed."


def line_page(request: StaffRequest, line: Any) -> HttpResponse:
    is_waiting = line.state == Kind.REVIEW
    is_money_in = is_waiting and line.amount > 0 and not line.is_reversal
    return show(
        request,
        "bank/line",
        str(line),
        line=line,
        is_finance=may(request.user, Right.MOVE_MONEY),
        explanation=EXPLANATIONS[line.reason] if is_waiting else "",
        obstacle=review.why_it_cannot_move(line) if is_money_in else "",
        named=review.named_by(line),
        decisions=line.decisions.select_related("actor", "payment__player").order_by("number"),
        suggestions=suggestions.deposits_for(line) if is_money_in else [],
    )


_STATES: dict[str, tuple[str, Any]] = {
    kind: (kind.label, Q(state=kind, decisions__kind=kind)) for kind in Kind
}


class Lines(BankList[BankLine]):
    title = "Bank lines"
    explanation = "Each transaction of the imported statements. Those to review say why they wait."
    nothing = "No such line is waiting."
    pages = {"change": line_page}
    row_actions = {
        "match": Match,
        "send-back": SendBack,
        "not-ours": NotAPlayers,
        "close": Close,
        "pay-again": PayAgain,
    }
    player_field = None
    list_display = [
        column("Booked", "booked", cells.day, sorts=True),
        amount,
        column("From or to", "details.name"),
        column("Reference", "references"),
        column("Why", "reason", reason_label),
        column("Status", "state", state_badge),
    ]
    list_filter = [
        choice_filter("state", "status", _STATES, default=Kind.REVIEW),
        field_filter("reason", "reason", Reason.choices),
    ]
    list_select_related = ["details"]
    ordering = ["-booked", "-pk"]
    search_help_text = "A reference, an amount, the payer’s name or account, or “import 12”."

    def get_queryset(self, request: HttpRequest) -> QuerySet[BankLine]:
        return with_state(super().get_queryset(request))

    def matching(self, term: str) -> Q:
        if number := re.fullmatch(r"import ([0-9]{1,9})", term, re.IGNORECASE):
            return Q(upload=number[1])
        found = Q(details__name__icontains=term)
        if fingerprint := secrecy.fingerprint(term):
            found |= Q(details__account_fingerprint=fingerprint)
        for reference in references_in(term):
            found |= Q(references__contains=reference)
        with suppress(UnreadableAmount):
            cents = parse_money(term.lstrip("-−"))
            found |= Q(amount__in=(cents, -cents))
        return found
