from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from casino.days import DaysForm
from fairness.draw import LARGEST_NONCE, POCKETS
from fairness.models import Round
from fairness.table_names import table_names
from fairness.workings import MOST_SPINS, Question

_RESULTS = {
    "ahead": Q(returned__gt=F("staked")),
    "even": Q(returned=F("staked")),
    "behind": Q(returned__lt=F("staked")),
    "void": Q(void__isnull=False),
}


def _seed_input() -> forms.TextInput:
    """Phones must not correct or capitalise a seed."""
    return forms.TextInput(
        {"class": "mono", "autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    )


def _pocket_field(label: StrOrPromise) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=POCKETS - 1, required=False)


def _tables_of(rounds: QuerySet[Round]) -> Iterator[str]:
    """One indexed look-up for each table, where DISTINCT would read every round."""
    tables = rounds.order_by("table").values_list("table", flat=True)
    table = tables.first()
    while table is not None:
        yield table
        table = tables.filter(table__gt=table).first()


class RotationForm(forms.Form):
    client_seed = forms.CharField(
        label=gettext_lazy("New client seed"),
        widget=_seed_input(),
        help_text=gettext_lazy(
            "Anything that the site could not guess: up to 64 letters, digits and signs."
        ),
    )
    next_server_seed_hash = forms.CharField(widget=forms.HiddenInput)
    round = forms.UUIDField(widget=forms.HiddenInput, required=False)
    """The round to go back to."""


class HistoryFilter(DaysForm):
    table = forms.ChoiceField(required=False)
    result = forms.ChoiceField(
        label=gettext_lazy("Result"),
        required=False,
        choices={
            "": pgettext_lazy("result", "Any"),
            "ahead": gettext_lazy("Won more than staked"),
            "even": gettext_lazy("Broke even"),
            "behind": gettext_lazy("Lost money"),
            "void": pgettext_lazy("round", "Void"),
        },
    )
    number = _pocket_field(gettext_lazy("Number"))

    field_order = ["table", "start", "end", "result", "number"]

    def __init__(self, data: Any, rounds: QuerySet[Round]) -> None:
        super().__init__(data)
        self._rounds = rounds
        # A link may name a table at which this player has not played yet.
        played = {*_tables_of(rounds), data.get("table", "")}
        names = self.table_names = table_names()
        choices = {slug: names.get(slug, slug) for slug in sorted(played) if slug.isprintable()}
        self.fields["table"] = forms.ChoiceField(
            required=False, label=_("Table"), choices=choices | {"": pgettext("tables", "All")}
        )

    def rounds(self) -> QuerySet[Round]:
        chosen = self.cleaned_data
        since, before = self.moments()
        wanted = {
            "table": chosen["table"] or None,
            "number": chosen["number"],
            "played_at__gte": since,
            "played_at__lt": before,
        }
        return self._rounds.filter(
            _RESULTS.get(chosen["result"], Q()),
            **{name: value for name, value in wanted.items() if value is not None},
        )


class VerifyForm(forms.Form):
    server_seed = forms.CharField(
        label=gettext_lazy("Server seed"),
        max_length=256,
        widget=_seed_input(),
        help_text=gettext_lazy("Revealed when you rotate your seeds."),
    )
    server_seed_hash = forms.CharField(
        label=gettext_lazy("Its hash (optional)"),
        max_length=256,
        required=False,
        widget=_seed_input(),
        help_text=gettext_lazy("The commitment that you were shown before you played."),
    )
    client_seed = forms.CharField(
        label=gettext_lazy("Client seed"), max_length=256, widget=_seed_input()
    )
    nonce = forms.IntegerField(
        label=gettext_lazy("Nonce"), min_value=0, max_value=LARGEST_NONCE, initial=0
    )
    count = forms.IntegerField(
        label=gettext_lazy("Spins from there"),
        min_value=1,
        max_value=MOST_SPINS,
        required=False,
        initial=1,
    )
    number = _pocket_field(gettext_lazy("Number shown (optional)"))

    def question(self) -> Question:
        self.cleaned_data["count"] = self.cleaned_data["count"] or 1
        return Question(**self.cleaned_data)
