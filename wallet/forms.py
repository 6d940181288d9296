from django import forms

from casino.forms import KeyField, MoneyField
from casino.idempotency import new_key


class PaymentForm(forms.Form):
    amount = MoneyField(min_value=1, error_messages={"required": "Enter an amount."})
    key = KeyField()

    def renew_key(self) -> None:
        """After a refusal, which may have been of the key itself."""
        self.data = {"amount": self.data.get("amount", ""), "key": new_key()}
