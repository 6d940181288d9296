"""Acting once on a form that arrives twice, as after a double click.

Call `claim`, and then `settle` or `release`, in the transaction that does the work. A twin that
arrives meanwhile waits on the claim's row, and is then answered as the first was.
"""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from backoffice.models import SentForm
from casino.idempotency import new_key

FIELD = "form_key"
KEPT = timedelta(days=7)


def key_field() -> forms.Field:
    """It is optional, for programs that send only the fields that they know."""
    return forms.CharField(required=False, widget=forms.HiddenInput, initial=new_key)


def claim(request: HttpRequest) -> HttpResponse | None:
    """Take the form on or, if that was done before, give the answer to its repeat."""
    if not (digest := _digest(request)):
        return None
    now = timezone.now()
    _, is_new = SentForm.objects.get_or_create(digest=digest, defaults={"at": now})
    return None if is_new else answer_if_repeated(request)


def answer_if_repeated(request: HttpRequest) -> HttpResponse | None:
    if not (first := _claim_of(request).first()):
        return None
    # A browser drops the first answer, and its message with it.
    messages.success(request, f"{first.news} The form was sent twice, and counted once.")
    return redirect(first.next_url)


def settle(request: HttpRequest, *, news: str, next_url: str) -> None:
    _claim_of(request).update(news=news, next_url=next_url)
    SentForm.objects.filter(at__lt=timezone.now() - KEPT).delete()


def release(request: HttpRequest) -> None:
    """Nothing was changed, so the same form may be sent again."""
    _claim_of(request).delete()


def _claim_of(request: HttpRequest) -> QuerySet[SentForm]:
    return SentForm.objects.filter(digest=_digest(request))


def _digest(request: HttpRequest) -> str:
    """Of the answers too: going back and typing something else is a new request."""
    if not request.POST.get(FIELD):
        return ""
    answers = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    sent = ascii((request.user.pk, request.path, answers))
    return salted_hmac(__name__, sent, algorithm="sha256").hexdigest()
