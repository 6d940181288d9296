"""The page on which a player, or a closed account's owner, says where withdrawals go."""

from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from casino.accounts.access import player_of
from casino.accounts.adapters import TURNED_AWAY
from casino.accounts.reauthentication import check_password
from casino.forms import refusals_shown_on
from casino.models import Player
from wallet.forms import PayoutAccountForm
from wallet.models import Payment, Payout
from wallet.payouts import accounts


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def payout_account(request: HttpRequest) -> HttpResponse:
    accounts.check_site_has_bank()
    closed = _closed_account(request)
    player = closed or player_of(request)
    sent = request.POST if request.method == "POST" else None
    form = PayoutAccountForm(sent, initial={"holder": player.get_full_name()})
    # Signing in turns a closed account away before it asks for the second factor.
    code = AuthenticateForm(sent, user=player) if closed and is_mfa_enabled(player) else None
    if form.is_valid() and (not code or code.is_valid()):
        typed = dict(form.cleaned_data)
        with refusals_shown_on(form):
            check_password(request, player, typed.pop("password"))
            accounts.give_account(player=player, **typed)
            messages.info(request, _("Your payout account is saved."))
            return redirect("wallet:payout_account" if closed else "wallet:home")
    batched = Payout.objects.unpaid().filter(payment__player=player)
    context = {
        "form": form,
        "code": code,
        "is_closed": bool(closed),
        "account": accounts.account_of(player),
        "has_batched": batched.exists(),
        "waiting": player.payments.filter(
            kind=Payment.Kind.WITHDRAWAL, status=Payment.Status.PENDING
        ).order_by("created_at"),
    }
    return render(request, "wallet/payout_account.html", context)


def _closed_account(request: HttpRequest) -> Player | None:
    """The one whose password this visitor has given at the sign-in page."""
    if request.user.is_authenticated:
        return None
    closed = Player.objects.filter(closed_at__isnull=False, erased_at=None)
    return closed.filter(pk=request.session.get(TURNED_AWAY, 0)).first()
