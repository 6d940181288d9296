from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import MaxValueValidator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from casino.forms import MoneyField
from casino.money import MAX_AMOUNT
from responsible_gaming import breaks, reality_checks
from responsible_gaming.models import Limit
from responsible_gaming.periods import Period

INDEFINITE = "indefinite"

_MONEY_LABELS = {
    "day": _("Per day (%(currency)s)"),
    "week": _("Per week (%(currency)s)"),
    "month": _("Per month (%(currency)s)"),
}
_TIME_LABELS = {
    "day": _("Per day (minutes)"),
    "week": _("Per week (minutes)"),
    "month": _("Per month (minutes)"),
}
_DAY = 24 * 60
_FITS_IN = {
    "day": MaxValueValidator(_DAY, _("A day has only 24 hours, which is 1,440 minutes.")),
    "week": MaxValueValidator(7 * _DAY, _("A week has only 10,080 minutes.")),
    "month": MaxValueValidator(31 * _DAY, _("A month has at most 44,640 minutes.")),
}


class LimitsForm(forms.Form):
    """One kind's limits. No amount is suggested, and an empty field changes nothing."""

    def __init__(self, kind: str, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{kind}-%s")
        for period in Period.values:
            self.fields[period] = _limit_field(kind, period)

    def clean(self) -> dict[str, Any]:
        if not self.errors and not self.typed():
            raise forms.ValidationError(_("Type an amount in at least one of the fields."))
        return self.cleaned_data

    def typed(self) -> dict[str, int]:
        return {period: each for period, each in self.cleaned_data.items() if each is not None}


def _limit_field(kind: str, period: str) -> forms.Field:
    if kind == Limit.Kind.TIME:
        label, fits = _TIME_LABELS[period], _FITS_IN[period]
        return forms.IntegerField(label=label, min_value=0, validators=[fits], required=False)
    return MoneyField(label=_MONEY_LABELS[period] % {"currency": settings.CURRENCY}, required=False)


def amount_field(kind: str, period: str = "", **options: Any) -> forms.Field:
    """Money or minutes. Given a period, it refuses more minutes than that period has."""
    if kind == Limit.Kind.TIME:
        fits = _FITS_IN[period] if period else MaxValueValidator(MAX_AMOUNT)
        return forms.IntegerField(min_value=0, validators=[fits], **options)
    return MoneyField(**options)


class TimeOutForm(forms.Form):
    hours = forms.IntegerField(
        label=_("Length in hours"),
        min_value=breaks.LEAST_HOURS,
        max_value=breaks.MOST_HOURS,
        help_text=_("24 is a day, 168 a week, and 1008 six weeks."),
    )


def _terms() -> list[tuple[str, str]]:
    terms = [
        (str(count), ngettext("%(count)s month", "%(count)s months", count) % {"count": count})
        for count in breaks.TERMS
    ]
    return [("", str(_("Choose…"))), *terms, (INDEFINITE, str(_("No end (at least 12 months)")))]


class TermField(forms.ChoiceField):
    """Cleans to months, or to None for an exclusion with no end."""

    def __init__(self, **options: Any) -> None:
        super().__init__(choices=_terms, **options)

    def clean(self, value: Any) -> int | None:
        chosen = super().clean(value)
        return None if chosen == INDEFINITE else int(chosen)


class ExclusionForm(forms.Form):
    months = TermField(label=_("Length of the exclusion"))
    understood = forms.BooleanField(label=_("I understand that nobody can end it early"))


class IntervalForm(forms.Form):
    minutes = forms.IntegerField(
        label=_("Minutes between checks"),
        min_value=reality_checks.LEAST_MINUTES,
        max_value=reality_checks.MOST_MINUTES,
    )


class ClosingForm(forms.Form):
    understood = forms.BooleanField(label=_("I understand that I cannot sign in to it again"))
