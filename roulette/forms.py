"""The operator's form for a table."""

import re
from typing import Any

from django import forms

from casino.forms import MoneyField
from casino.money import Cents
from roulette.models import Table
from roulette.table_changes import check_name


class ChipsField(forms.Field):
    """Typed amounts, one to a line: a space or a bare comma may be part of one amount."""

    widget = forms.Textarea(attrs={"rows": 7, "cols": 16})

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            return "\n".join(map(MoneyField().prepare_value, value))
        return value

    def to_python(self, value: str | None) -> list[Cents]:
        typed = filter(None, map(str.strip, re.split(r"[\n;]|,\s", value or "")))
        return sorted(map(self._chip, typed))

    def _chip(self, typed: str) -> Cents:
        try:
            chip: Cents = MoneyField(min_value=1).clean(typed)
        except forms.ValidationError as error:
            raise forms.ValidationError(f"Chip “{typed[:20]}”: {error.messages[0]}") from None
        return chip


class TableForm(forms.ModelForm[Table]):
    chips = ChipsField(help_text="One amount to a line.")
    reason = forms.CharField(
        required=False,
        max_length=500,
        widget=forms.TextInput(attrs={"class": "vLargeTextField"}),
        help_text="Why you are making this change. It goes in the audit log.",
    )

    class Meta:
        help_texts = {
            "slug": "The table’s address, as in /roulette/european/. It can never be changed.",
            "zero_rule": "What zero does to even-money bets. It can never be changed.",
            "status": (
                "A paused table stays in the lobby, and takes no spins. A retired one leaves the "
                "lobby, and its prisoners are refunded."
            ),
        }

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        check_name(self.instance, name)
        return name
