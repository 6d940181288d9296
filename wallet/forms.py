from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from casino.forms import KeyField, MoneyField
from casino.idempotency import new_key
from wallet.payments import LEAST_DEPOSIT, MOST_DEPOSIT
from wallet.refusals import AmountOutOfRange


class PaymentForm(forms.Form):
    amount = MoneyField(min_value=1, error_messages={"required": gettext_lazy("Enter an amount.")})
    key = KeyField()

    def offer_again(self) -> None:
        """After a refusal: in view, and with a new key, since the key may be what was refused."""
        self.fields["amount"].widget.attrs["autofocus"] = True
        self.data = {"amount": self.data.get("amount", ""), "key": new_key()}


class DepositForm(PaymentForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # The service checks the range. What could never reach it is told the same.
        in_range = AmountOutOfRange(least=LEAST_DEPOSIT, most=MOST_DEPOSIT).message
        self.fields["amount"].error_messages.update(min_value=in_range, max_value=in_range)


class PayoutAccountForm(forms.Form):
    """`wallet.payouts.numbers` checks the account."""

    holder = forms.CharField(label=gettext_lazy("Account holder"), max_length=140)
    iban = forms.CharField(label=gettext_lazy("IBAN"), required=False, max_length=80)
    account_number = forms.CharField(
        label=gettext_lazy("Account number"), required=False, max_length=80
    )
    bank_code = forms.CharField(
        label=gettext_lazy("Bank code"),
        required=False,
        max_length=80,
        help_text=gettext_lazy("A sort code, routing number, clearing number or BIC."),
    )
    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )
