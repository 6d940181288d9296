"""Taking one's data away, and closing the account."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from casino import throttles
from casino.accounts import downloads
from casino.accounts.access import player_of
from casino.archives import zip_response
from casino.forms import refusals_shown_on
from responsible_gaming.closing import close_account, pending_deposits
from responsible_gaming.pages.forms import ClosingForm
from responsible_gaming.records import own_data
from wallet.ledger import wallet_of


@downloads.download
@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    player = player_of(request)
    throttles.throttle(request, throttles.EXPORT)
    return zip_response("fairwheel-data.zip", own_data(player))


@require_http_methods(["GET", "HEAD", "POST"])
def close(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = ClosingForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_shown_on(form):
            close_account(player=player)
            auth.logout(request)
            messages.info(request, _("Your account is closed."))
            return redirect("protection:help")
    context = {"form": form, "wallet": wallet_of(player), "deposits": pending_deposits(player)}
    return render(request, "responsible_gaming/close.html", context)
