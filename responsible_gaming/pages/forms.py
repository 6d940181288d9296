from typing import Any

from django import forms
from django.conf import settings

from casino.forms import MoneyField
from casino.money import MAX_AMOUNT
from responsible_gaming import breaks, reality_checks
from responsible_gaming.models import Limit
from responsible_gaming.periods import Period

INDEFINITE = "indefinite"


class LimitsForm(forms.Form):
    """One kind's limits. No amount is suggested, and an empty field changes nothing."""

    def __init__(self, kind: str, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{kind}-%s")
        unit = "minutes" if kind == Limit.Kind.TIME else settings.CURRENCY
        for period in Period.values:
            self.fields[period] = amount_field(kind, label=f"Per {period} ({unit})", required=False)

    def clean(self) -> dict[str, Any]:
        if not self.errors and not self.typed():
            raise forms.ValidationError("Type an amount in at least one of the fields.")
        return self.cleaned_data

    def typed(self) -> dict[str, int]:
        return {period: each for period, each in self.cleaned_data.items() if each is not None}


def amount_field(kind: str, **options: Any) -> forms.Field:
    if kind == Limit.Kind.TIME:
        return forms.IntegerField(min_value=0, max_value=MAX_AMOUNT, **options)
    return MoneyField(**options)


class TimeOutForm(forms.Form):
    hours = forms.IntegerField(
        label="Length in hours",
        min_value=breaks.LEAST_HOURS,
        max_value=breaks.MOST_HOURS,
        help_text="24 is a day, 168 a week, and 1008 six weeks.",
    )


class TermField(forms.ChoiceField):
    """Cleans to months, or to None for an exclusion with no end."""

    def __init__(self, **options: Any) -> None:
        terms = [(str(months), f"{months} months") for months in breaks.TERMS]
        choices = [("", "Choose…"), *terms, (INDEFINITE, "No end (at least 12 months)")]
        super().__init__(choices=choices, **options)

    def clean(self, value: Any) -> int | None:
        chosen = super().clean(value)
        return None if chosen == INDEFINITE else int(chosen)


class ExclusionForm(forms.Form):
    months = TermField(label="Length of the exclusion")
    understood = forms.BooleanField(label="I understand that nobody can end it early")


class IntervalForm(forms.Form):
    minutes = forms.IntegerField(
        label="Minutes between checks",
        min_value=reality_checks.LEAST_MINUTES,
        max_value=reality_checks.MOST_MINUTES,
    )


class ClosingForm(forms.Form):
    understood = forms.BooleanField(label="I understand that I cannot sign in to it again")
