"""The wallet's page: the cashier and the statement."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from casino import terms, throttles
from casino.accounts.access import player_of
from casino.accounts.downloads import download
from casino.days import DaysForm
from casino.forms import refusals_shown_on
from casino.links import way_back
from casino.lock import time_for
from casino.models import Player
from casino.money import format_money
from casino.paging import page_of
from casino.refusals import Invalid
from casino.spreadsheets import csv_response
from wallet import payments
from wallet.bank import qr
from wallet.forms import DepositForm, PaymentForm
from wallet.ledger import wallet_of
from wallet.models import Payment, SiteAccount
from wallet.payouts.accounts import account_of
from wallet.pending import cancel_deposit
from wallet.refusals import CannotCancel
from wallet.signals import deposit_form_sent
from wallet.statement import CSV_HEADER, Statement, with_bank_references

Kind, Status = Payment.Kind, Payment.Status

_CODES = 3
"""The newest deposits get a QR code, which takes a while to draw."""
_SERVICES = {"deposit": payments.deposit, "withdrawal": payments.withdraw}
_FORMS = {"deposit": DepositForm, "withdrawal": PaymentForm}
_NEWS = {
    (Kind.DEPOSIT, Status.COMPLETED): gettext_lazy("%(amount)s was added to your balance."),
    (Kind.DEPOSIT, Status.PENDING): gettext_lazy(
        "Now send %(amount)s from your bank, quoting %(reference)s."
    ),
    (Kind.WITHDRAWAL, Status.COMPLETED): gettext_lazy("%(amount)s was withdrawn."),
    (Kind.WITHDRAWAL, Status.PENDING): gettext_lazy(
        "%(amount)s has left your balance, and will be paid to you."
    ),
}


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    forms = {kind: form(auto_id=f"{kind}_%s") for kind, form in _FORMS.items()}
    if request.method != "POST":
        return _page(request, player, forms)

    kind = request.POST.get("kind", "")
    if kind not in _SERVICES:
        raise Invalid(_("Choose a deposit or a withdrawal."))
    if kind == "deposit" and (detour := terms.detour(request, back=request.get_full_path())):
        return detour
    form = forms[kind] = _FORMS[kind](request.POST, auto_id=f"{kind}_%s")
    if form.is_valid():
        with refusals_shown_on(form):
            if kind == "deposit":
                deposit_form_sent.send(Payment, player=player)
            return _after(request, _SERVICES[kind](player=player, **form.cleaned_data))
    form.offer_again()
    return _page(request, player, forms)


@require_POST
def cancel(request: HttpRequest, id: UUID) -> HttpResponse:
    payment = get_object_or_404(player_of(request).payments, pk=id)
    try:
        cancel_deposit(payment)
    except CannotCancel as refusal:
        messages.error(request, refusal.message)
    else:
        messages.info(request, _("The deposit is cancelled. Please do not send the money."))
    return redirect("wallet:home")


@download
@require_safe
def statement_csv(request: HttpRequest) -> StreamingHttpResponse:
    player = player_of(request)
    days = DaysForm(request.GET)
    if not days.is_valid():
        raise Invalid(
            _("The statement’s dates could not be read. Choose them again in your wallet.")
        )
    throttles.throttle(request, throttles.EXPORT)
    rows = Statement(player, *days.moments()).csv_rows()
    return csv_response("fairwheel-statement.csv", CSV_HEADER, rows, time="time")


def _page(request: HttpRequest, player: Player, forms: dict[str, PaymentForm]) -> HttpResponse:
    wallet = wallet_of(player)
    if request.GET.get("withdraw") == "all" and wallet.balance:
        forms["withdrawal"].initial["amount"] = wallet.balance
    days = DaysForm(request.GET)
    context: dict[str, Any] = {
        "wallet": wallet,
        "forms": forms,
        "days": days,
        "next": way_back(request),
        "least_deposit": payments.LEAST_DEPOSIT,
        "most_deposit": payments.MOST_DEPOSIT,
        **_open_payments(player),
    }
    if days.is_valid():
        statement = Statement(player, *days.moments())
        context["totals"] = statement.totals()
        context["transfers"] = page_of(statement.transfers(), request, by="-number")
        context["lines"] = list(with_bank_references(context["transfers"].items))
    return render(request, "wallet/home.html", context)


def _open_payments(player: Player) -> dict[str, Any]:
    newest = player.payments.order_by("-created_at")
    pending = list(newest.filter(status=Status.PENDING))
    now = time_for(player)
    awaited = payments.counted_deposits(player, now=now).filter(status=Status.PENDING)
    has_bank = settings.CASHIER == "bank"
    site_account = SiteAccount.objects.first() if has_bank else None
    scannable = awaited.order_by("-created_at")[:_CODES]
    codes = {each.pk: qr.code_for(each, site_account) for each in scannable} if site_account else {}
    return {
        "pending": pending,
        "pending_with_codes": [(each, codes.get(each.pk)) for each in pending],
        "site_account": site_account,
        "payout_account": account_of(player) if has_bank else None,
        "awaits_money": bool(pending) and awaited.exists(),
        "paid": newest.filter(kind=Kind.WITHDRAWAL, status=Status.COMPLETED)[:5],
        "failed": newest.filter(status__in=(Status.REJECTED, Status.LAPSED, Status.CANCELLED))[:10],
        "bank_details": settings.BANK_DETAILS,
        "now": now,
    }


def _after(request: HttpRequest, payment: Payment) -> HttpResponse:
    """Back to the table once there is money to play with, and otherwise to the wallet."""
    back = way_back(request)
    if back and (payment.kind, payment.status) == (Kind.DEPOSIT, Status.COMPLETED):
        return HttpResponseRedirect(back)
    news = _NEWS.get(
        (Kind(payment.kind), Status(payment.status)),
        _("%(amount)s (%(reference)s) was not credited."),
    )
    amount = format_money(payment.amount)
    messages.info(request, news % {"amount": amount, "reference": payment.reference})
    query = f"?{urlencode({'next': back})}" if back else ""
    return HttpResponseRedirect(reverse("wallet:home") + query)
