from typing import Any

from allauth.account import views as allauth
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from casino.accounts import owner
from casino.accounts.adapters import TURNED_AWAY
from casino.accounts.confirmation import send_link
from casino.accounts.downloads import is_download
from casino.accounts.forms import OwnerForm
from casino.forms import refusals_shown_on
from casino.links import way_back
from casino.models import Player
from casino.refusals import NotFound


@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "casino/account.html")


class EmailView(allauth.EmailView):  # type: ignore[misc]
    """allauth's page, on which no button does nothing in silence."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if "action_send" not in request.POST:
            return super().post(request, *args, **kwargs)
        waiting = EmailAddress.objects.get_new(request.user)
        if waiting and waiting.email == request.POST.get("email", "").lower():
            send_link(request, waiting)
        else:
            messages.info(request, _("No link was sent: that address no longer waits for one."))
        return redirect("account_email")

    def form_valid(self, form: Any) -> Any:
        with refusals_shown_on(form):
            return super().form_valid(form)
        return self.form_invalid(form)

    def get_context_data(self, **context: Any) -> Any:
        return super().get_context_data(**context, sends_mail=settings.VERIFIED_EMAIL_REQUIRED)


@require_safe
def inactive(request: HttpRequest) -> HttpResponse:
    """Why the right password did not sign in."""
    turned_away = Player.objects.filter(pk=request.session.get(TURNED_AWAY, 0), is_active=False)
    return render(request, "account/account_inactive.html", {"account": turned_away.first()})


@require_safe
@login_required
def start_download(request: HttpRequest) -> HttpResponse:
    file = way_back(request)
    if not is_download(file):
        raise NotFound
    response = render(request, "account/download.html", {"file": file})
    response["Refresh"] = f"0; url={file}"
    return response


def become_owner(request: HttpRequest, token: str) -> HttpResponse:
    owner.check_token(token)
    form = OwnerForm(request.POST or None, instance=Player(is_staff=True))
    if form.is_valid():
        login(request, owner.create_owner(token=token, owner=form.save(commit=False)))
        return redirect("admin:index")
    return render(request, "casino/owner.html", {"form": form})
