from django import forms

from casino.forms import KeyField, MoneyField
from casino.idempotency import new_key


class PaymentForm(forms.Form):
    amount = MoneyField(min_value=1, error_messages={"required": "Enter an amount."})
    key = KeyField()

    def offer_again(self) -> None:
        """After a refusal: in view, and with a new key, since the key may be what was refused."""
        self.fields["amount"].widget.attrs["autofocus"] = True
        self.data = {"amount": self.data.get("amount", ""), "key": new_key()}
