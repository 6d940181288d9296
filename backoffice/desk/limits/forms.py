"""What the register's pages read from their address, and the fields that they share."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.urls import reverse

from backoffice.limits.register import Key
from backoffice.limits.selection import CONDITIONS, ORDERS, Selection
from casino.refusals import Invalid
from responsible_gaming.models import Limit
from responsible_gaming.pages.forms import amount_field
from responsible_gaming.periods import Period

_KEY = re.compile(rf"([0-9]{{1,18}})/({'|'.join(Limit.Kind.values)})/({'|'.join(Period.values)})")


class AmountText(forms.CharField):
    """Money or minutes, which only the rest of its form can tell. See `read_amount`."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)


def read_amount(kind: str, text: str, *, period: str = "", required: bool = False) -> int | None:
    amount: int | None = amount_field(kind, period, required=required).clean(text)
    return amount


def read_key(text: str) -> Key:
    if not (found := _KEY.fullmatch(text)):
        raise Invalid("This link to a row of the register is broken.")
    return int(found[1]), found[2], found[3]


def write_key(key: Key) -> str:
    return "/".join(map(str, key))


class FilterForm(forms.Form):
    no_limit = forms.BooleanField(required=False, widget=forms.HiddenInput)
    q = forms.CharField(label="Player", required=False, max_length=200)
    kind = forms.ChoiceField(choices=[("", "Any"), *Limit.Kind.choices], required=False)
    period = forms.ChoiceField(choices=[("", "Any"), *Period.choices], required=False)
    above = AmountText(label="Amount above")
    only = forms.MultipleChoiceField(
        choices=[(name, condition.label) for name, condition in CONDITIONS.items()], required=False
    )
    sort = forms.ChoiceField(
        choices=[(way + name, name) for name in ORDERS for way in ("", "-")],
        required=False,
        widget=forms.HiddenInput,
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.GET, label_suffix="")

    def clean_above(self) -> int | None:
        return read_amount(self.cleaned_data.get("kind", ""), self.cleaned_data["above"])

    def selection(self) -> Selection:
        for field in self:
            if field.errors:
                raise Invalid(f"The filter “{field.label}” cannot be read. {field.errors[0]}")
        return Selection(**self.cleaned_data)


def filters_of(request: HttpRequest) -> QueryDict:
    """The part of the address that says which list the officer is working down."""
    kept = QueryDict(mutable=True)
    for name in (*FilterForm.base_fields, "page"):
        if values := list(filter(None, request.GET.getlist(name))):
            kept.setlist(name, values)
    return kept


def with_filters(request: HttpRequest, route: str, *arguments: object) -> str:
    return reverse(f"admin:{route}", args=arguments, query=filters_of(request))
