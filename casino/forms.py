"""Form parts that every app uses."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from casino.idempotency import KEY_PATTERN, new_key
from casino.money import (
    MAX_AMOUNT,
    Cents,
    UnreadableAmount,
    format_figures,
    format_money,
    parse_money,
)
from casino.refusals import Refusal


class MoneyField(forms.Field):
    """An amount typed in whole units, and cleaned to cents. Its initial value is in cents too."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})
    default_error_messages = {
        "min_value": _("Enter %(amount)s or more."),
        "max_value": _("Enter %(amount)s or less."),
    }

    def __init__(self, *, min_value: Cents = 0, max_value: Cents = MAX_AMOUNT, **options: Any):
        self.min_value, self.max_value = min_value, min(max_value, MAX_AMOUNT)
        super().__init__(**options)

    def prepare_value(self, value: Any) -> Any:
        return format_figures(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> Cents | None:
        if value is None or isinstance(value, int):
            return value
        try:
            return parse_money(value) if value.strip() else None
        except UnreadableAmount as error:
            raise forms.ValidationError(str(error), code="invalid") from None

    def validate(self, value: Cents | None) -> None:
        super().validate(value)
        if value is not None and value < self.min_value:
            raise self._out_of_range("min_value", self.min_value)
        if value is not None and value > self.max_value:
            raise self._out_of_range("max_value", self.max_value)

    def _out_of_range(self, code: str, limit: Cents) -> forms.ValidationError:
        return forms.ValidationError(
            self.error_messages[code], code=code, params={"amount": format_money(limit)}
        )


class KeyField(forms.RegexField):
    """A hidden idempotency key, so that a form sent twice acts once."""

    widget = forms.HiddenInput
    default_error_messages = dict.fromkeys(
        ("required", "invalid"), _("This form is out of date. Reload the page and try again.")
    )

    def __init__(self) -> None:
        super().__init__(KEY_PATTERN, initial=new_key, strip=True)


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """Turn a service's refusal into the form's error, so that what was typed stays."""
    try:
        yield
    except Refusal as refusal:
        field = refusal.details.get("field")
        form.add_error(field if field in form.fields else None, refusal.message)
