"""Pointing out a CSV's columns, over its first rows."""

from dataclasses import fields
from datetime import date
from itertools import islice
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from backoffice.bank import imports
from backoffice.desk.pages import StaffRequest, show, url_of
from casino.forms import refusals_shown_on
from wallet.bank import uploads
from wallet.bank.formats import Layout, Unreadable, rows_of
from wallet.models import CsvLayout, StatementImport

ROWS_SHOWN = 8
"""After the header."""
MOST_ABOVE = 60
MOST_COLUMNS = 80

_DELIMITERS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar"}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "Western (Windows-1252, Latin-1)",
    "cp1250": "Central European (Windows-1250)",
    "iso-8859-2": "Central European (ISO 8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "utf-16": "UTF-16",
}
_DATES = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d"),
    *("%d.%m.%Y", "%d/%m/%Y", "%d-%m-%Y", "%d%m%Y", "%d.%m.%y", "%d/%m/%y", "%d-%m-%y"),
    *("%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y"),
    *("%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%d %B %Y", "%b %d, %Y"),
)
_EXAMPLE = date(2027, 1, 31)


class ColumnField(forms.TypedChoiceField):
    def __init__(self, label: str, *, required: bool = False, **options: Any) -> None:
        super().__init__(label=label, required=required, coerce=int, empty_value=None, **options)


def _mark(label: str) -> forms.CharField:
    return forms.CharField(label=label, required=False, max_length=40)


class FileForm(forms.Form):
    """What it takes to show the file as rows and columns."""

    encoding = forms.ChoiceField(choices=_ENCODINGS)
    delimiter = forms.ChoiceField(label="Between the columns", choices=_DELIMITERS)
    skip_rows = forms.IntegerField(
        label="The header’s row", min_value=0, max_value=MOST_ABOVE, help_text="0 if it has none."
    )


class LayoutForm(FileForm):
    date_column = ColumnField("Booking date", required=True)
    date_format = forms.ChoiceField(
        label="Dates look like", choices=[(each, _EXAMPLE.strftime(each)) for each in _DATES]
    )
    amount_column = ColumnField("Amount", help_text="Or the next two, if the bank has both.")
    credit_column = ColumnField("Money in")
    debit_column = ColumnField("Money out")
    decimal_mark = forms.ChoiceField(
        label="Amounts look like", choices={".": "1,234.50", ",": "1.234,50"}
    )
    name_column = ColumnField("The payer’s name")
    account_column = ColumnField("The payer’s account", help_text="Needed to send money back.")
    currency_column = ColumnField("Currency", help_text="Without one, it is the site’s.")
    currency = forms.CharField(label="Or the currency of every row", required=False, max_length=3)
    direction_column = ColumnField("Direction", help_text="Only if amounts have no sign.")
    credit_mark = _mark("Its word for money in")
    debit_mark = _mark("Its word for money out")
    status_column = ColumnField("Status", help_text="Only if the file has pending rows too.")
    booked_mark = _mark("Its word for a booked row")
    name = forms.CharField(
        label="Save the layout as",
        max_length=60,
        help_text="The next file with this header is read by it, and nobody is asked again.",
    )

    def __init__(self, columns: list[str], data: Any, *, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, label_suffix="", use_required_attribute=False)
        for field in self.fields.values():
            if isinstance(field, ColumnField):
                field.choices = [("", "—"), *enumerate(columns)]

    def clean(self) -> None:
        if self.errors:
            return
        terms = {field.name: self.cleaned_data[field.name] for field in fields(Layout)}
        if all(terms[name] is None for name in ("amount_column", "credit_column", "debit_column")):
            raise forms.ValidationError({"amount_column": "Choose the column of the amounts."})
        terms["currency"] = terms["currency"].upper() or None
        try:
            self.layout = Layout(**terms)
        except Unreadable as error:
            raise forms.ValidationError(self._in_its_labels(str(error))) from None

    def _in_its_labels(self, message: str) -> str:
        for field in self:
            if "_" in field.name:
                message = message.replace(field.name, f"“{field.label}”")
        return message


def layout_page(request: StaffRequest, upload: StatementImport) -> HttpResponse:
    content = uploads.content_of(upload)
    if content is None or upload.started_at or (uploads.is_read(upload) and not upload.layout):
        return redirect(url_of(upload))
    terms = request.POST.dict() or _first_terms(upload, content, request.GET.get("from", ""))
    rows, header, problem = _first_rows(content, FileForm(terms))
    titles = rows[header - 1] if 0 < header <= len(rows) else []
    width = max(map(len, rows), default=0)
    columns = [f"{n + 1}. {''.join(titles[n : n + 1])[:30]}".strip() for n in range(width)]
    is_saving = request.method == "POST" and "show" not in request.POST
    form = LayoutForm(columns, terms if is_saving else None, initial=terms)
    if not problem and form.is_valid():
        with refusals_shown_on(form):
            name = form.cleaned_data["name"]
            imports.set_layout(actor=request.user, upload=upload, layout=form.layout, name=name)
            messages.success(request, f"The layout “{name}” is saved.")
            return redirect(url_of(upload))
    return show(
        request,
        "bank/layout",
        f"The columns of {upload.name}",
        upload=upload,
        form=form,
        file_fields=list(FileForm.base_fields),
        saved=CsvLayout.objects.order_by("name"),
        problem=problem,
        header=header,
        numbers=range(1, width + 1),
        rows=[row + [""] * (width - len(row)) for row in rows],
    )


def _first_terms(upload: StatementImport, content: bytes, name: str) -> dict[str, Any]:
    """The named layout, the file's own, one that has its header, or else a start to correct."""
    layouts = list(CsvLayout.objects.all())
    named = [each for each in layouts if each.name == name]
    own = [each for each in layouts if each.layout == upload.layout]
    if saved := next(iter(named + own), None) or uploads.saved_layout_for(content):
        return {**saved.layout, "name": saved.name}
    delimiter = max(_DELIMITERS, key=lambda each: content[:4096].count(each.encode()))
    return upload.layout or {"encoding": "utf-8", "delimiter": delimiter, "skip_rows": 1}


def _first_rows(content: bytes, form: FileForm) -> tuple[list[list[str]], int, str]:
    """The rows to show, the header's number, and why there are none."""
    if not form.is_valid():
        return [], 0, f"Choose an encoding, a delimiter, and a header’s row up to {MOST_ABOVE}."
    header = form.cleaned_data.pop("skip_rows")
    try:
        rows = islice(rows_of(content, **form.cleaned_data), max(header, 6) + ROWS_SHOWN)
        return [row[:MOST_COLUMNS] for row in rows], header, ""
    except Unreadable as error:
        return [], header, str(error)
