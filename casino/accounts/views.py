from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from casino.accounts import owner
from casino.accounts.forms import OwnerForm
from casino.models import Player


@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "casino/account.html")


def become_owner(request: HttpRequest, token: str) -> HttpResponse:
    owner.check_token(token)
    form = OwnerForm(request.POST or None, instance=Player(is_staff=True))
    if form.is_valid():
        login(request, owner.create_owner(token=token, owner=form.save(commit=False)))
        return redirect("admin:index")
    return render(request, "casino/owner.html", {"form": form})
