"""Compliance's queue of held payouts, and the rules that fill it."""

from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q
from django.forms.models import model_to_dict
from django.http import HttpResponse, HttpResponseBase
from django.utils import timezone

from backoffice.desk import cells
from backoffice.desk.actions import Action, TextField
from backoffice.desk.bank.lists import BankList
from backoffice.desk.cells import column
from backoffice.desk.lists import choice_filter
from backoffice.desk.pages import StaffRequest, list_url, show
from backoffice.desk.stale import Facts
from backoffice.models import Right
from backoffice.payouts import holds
from casino.days import start_of
from casino.forms import MoneyField
from casino.money import format_money
from wallet.bank.references import references_in
from wallet.models import HoldRules, Payment, PayoutHold
from wallet.payouts.accounts import account_of, check_site_has_bank, payers_of, sharers_of

_FURTHEST = timedelta(days=365)


def _named(withdrawal: Payment) -> str:
    return f"{withdrawal.player}: {format_money(withdrawal.amount)}, {withdrawal.reference}"


class _Withdrawal(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Payment) -> str:
        return _named(obj)


class _OfHolds(Action[Any]):
    right = Right.PROTECT_PLAYERS

    def about(self) -> str:
        return ""

    def back(self) -> str:
        return list_url(PayoutHold)


class Place(_OfHolds):
    title = "Hold a payout"
    explanation = "The player sees that it is being checked, and not why."

    class Form(forms.Form):
        payment = _Withdrawal(
            queryset=holds.holdable().select_related("player").order_by("player__last_name"),
            label="Withdrawal",
            error_messages={"invalid_choice": "It has been paid, or has gone to the bank."},
        )
        due = forms.DateField(
            label="Decide by", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
        )
        reason = TextField(help_text="It goes in the audit log.")

        def clean_due(self) -> datetime:
            day: date = self.cleaned_data["due"]
            if not timedelta() <= day - timezone.localdate() <= _FURTHEST:
                raise forms.ValidationError("Choose a day from today to a year from now.")
            return start_of(day + timedelta(days=1)) - timedelta(seconds=1)

    def initial(self) -> dict[str, Any]:
        return {"due": timezone.localdate() + timedelta(days=HoldRules.current().due_days)}

    def perform(self, answers: dict[str, Any]) -> str:
        hold = holds.place(actor=self.actor, due_at=answers.pop("due"), **answers)
        return f"{_named(hold.payment)}, is held."


class Release(_OfHolds):
    title = "Release the payout"
    explanation = (
        "Finance can then pay it. A name, a shared account or a change that you release here "
        "will not hold this player’s next one."
    )

    def about(self) -> str:
        return _named(self.subject.payment)

    def applies(self) -> bool:
        return not self.subject.released_at

    def facts(self) -> Facts:
        account = account_of(self.subject.player)
        to = account and f"{account.holder}, {account.masked_account}"
        return {"reasons": self.subject.reasons, "payout_account": to}

    def perform(self, answers: dict[str, Any]) -> str:
        holds.release(actor=self.actor, hold=self.subject, **answers)
        return f"{self.about()}, is released."


class ChangeRules(_OfHolds):
    title = "Set the rules for holds"
    button = "Save the rules"
    explanation = (
        "A withdrawal is held when the money was hardly played, the payer or the holder is not "
        "the player, another player has the same account, the account changed in the last day, "
        "or deposits or withdrawals pass the threshold. We recommend turning both rules on."
    )

    class Form(forms.Form):
        holds_payouts = forms.BooleanField(label="Hold payouts automatically", required=False)
        matches_accounts = forms.BooleanField(
            label="Hold a player who shares a bank account with someone on a break", required=False
        )
        threshold = MoneyField(label="Threshold for deposits, and for withdrawals", min_value=1)
        days = forms.IntegerField(label="Days that it counts", min_value=1, max_value=366)
        played_percent = forms.IntegerField(
            label="Hardly played: less than this percentage of the deposits was staked",
            min_value=0,
            max_value=1000,
        )
        due_days = forms.IntegerField(label="Days to decide a hold", min_value=1, max_value=90)
        reason = TextField(help_text="It goes in the audit log.")

    def initial(self) -> dict[str, Any]:
        return model_to_dict(HoldRules.current(), exclude=["id"])

    def facts(self) -> Facts:
        return self.initial()

    def perform(self, answers: dict[str, Any]) -> str:
        holds.set_rules(actor=self.actor, **answers)
        return "The rules are saved."


def change_rules(request: StaffRequest) -> HttpResponseBase:
    check_site_has_bank()
    return ChangeRules(request, HoldRules.current()).respond()


def hold_page(request: StaffRequest, hold: PayoutHold) -> HttpResponse:
    player = hold.player
    payers = {(each.name, each.masked_account) for each in payers_of(player)}
    return show(
        request,
        "payouts/hold",
        f"Hold on {hold.payment}",
        hold=hold,
        is_overdue=not hold.released_at and hold.due_at < timezone.now(),
        accounts=player.payout_accounts.select_related("actor").order_by("-pk")[:10],
        payers=sorted(payers - {("", "")}),
        sharers=sharers_of(player),
    )


@admin.display(description="Status")
def _state(hold: PayoutHold) -> str:
    if hold.released_at:
        return cells.badge("cleared", "Released")
    return cells.badge("overdue" if hold.due_at < timezone.now() else "open")


class Holds(BankList[PayoutHold]):
    right = Right.READ_CASES
    title = "Held payouts"
    explanation = "Finance cannot pay these until Compliance releases them."
    nothing = "No such payout is held."
    change_list_template = "backoffice/payouts/holds.html"
    pages = {"change": hold_page}
    add_action = Place
    row_actions = {"release": Release}
    list_display = [
        column("Withdrawal", "payment.reference"),
        cells.PLAYER,
        column("Amount", "payment.amount", cells.amount, sorts=True),
        column("Why", "reasons", lambda reasons: cells.excerpt(" ".join(reasons))),
        column("Due", "due_at", cells.when, sorts=True),
        _state,
    ]
    list_filter = [
        choice_filter(
            "status",
            "status",
            {"open": ("Open", Q(released_at=None)), "released": ("Released", ~Q(released_at=None))},
            default="open",
        )
    ]
    list_select_related = ["payment", "player"]
    ordering = ["due_at"]
    search_help_text = "A withdrawal’s reference, or a player’s name, e-mail address or birth date."

    def matching(self, term: str) -> Q:
        return Q(payment__reference__in=references_in(term))
