"""What the bank's pages share."""

from typing import Any, TypeVar

from django.conf import settings
from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.utils.html import format_html

from backoffice.desk import cells
from backoffice.desk.lists import DeskList
from backoffice.models import Right
from wallet.bank.amounts import format_amount
from wallet.models import LineDecision

M = TypeVar("M", bound=Model)

_TONES = {"credited": "completed", "paid": "completed", "review": "waiting"}


class BankList(DeskList[M]):
    """A play-money site has none of its pages."""

    right = Right.READ_BOOKS

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        if settings.CASHIER != "bank":
            raise Http404
        return super().get_queryset(request)


@admin.display(description="Amount", ordering="amount")
def amount(row: Any) -> str:
    return format_html('<span class="num">{}</span>', format_amount(row.amount, row.currency))


def state_badge(kind: str) -> str:
    """For a `LineDecision.Kind`, which is empty for a line that an earlier import had."""
    label = LineDecision.Kind(kind).label if kind else "Duplicate"
    return cells.badge(_TONES.get(kind, kind), label)


def reason_label(reason: str) -> str:
    return LineDecision.Reason(reason).label if reason else ""
