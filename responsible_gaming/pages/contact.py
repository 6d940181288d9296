"""`/contact/`: writing to the staff, and reading what they wrote."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Exists, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from casino.accounts.access import is_meant_for, player_of
from casino.forms import KeyField
from casino.languages import formats
from casino.paging import page_of
from casino.refusals import Invalid, Refusal
from responsible_gaming import conversations
from responsible_gaming.models import Conversation, Message
from responsible_gaming.pages.unsent import take_unsent, writer_of

Kind = Conversation.Kind

_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


class MessageForm(forms.Form):
    # No `maxlength`, with which a browser would cut pasted text short without a word.
    text = forms.CharField(label=_("Your message"), widget=forms.Textarea(attrs={"rows": 7}))
    key = KeyField()

    def __init__(self, request: HttpRequest) -> None:
        sent = request.POST if request.method == "POST" else None
        super().__init__(sent, initial=take_unsent(request))
        most = {"most": formats.number(conversations.MAX_LENGTH)}
        self.fields["text"].help_text = _("Plain text, of at most %(most)s characters.") % most


class FirstMessageForm(MessageForm):
    kind = forms.ChoiceField(
        label=_("What is it about?"),
        choices=[
            (Kind.QUESTION, _("I have a question")),
            (Kind.COMPLAINT, _("I want to complain")),
        ],
        initial=Kind.QUESTION,
    )
    field_order = ["kind", "text"]


@_with_a_form
def contact(request: HttpRequest) -> HttpResponse:
    player = writer_of(request)
    own = Message.objects.filter(conversation=OuterRef("pk"))
    listed = player.conversations.annotate(
        has_unread=Exists(own.filter(staff__isnull=False, read_at=None)),
        own_words=Subquery(own.filter(staff=None).values("text")[:1]),
    )
    return _page(
        request,
        "home",
        FirstMessageForm(request),
        lambda answers: conversations.begin(player=player, **answers),
        page=page_of(listed, request, by="-last_message_at"),
    )


@_with_a_form
def dispute(request: HttpRequest, id: UUID) -> HttpResponse:
    player = writer_of(request)
    round = get_object_or_404(player.rounds, pk=id)
    if request.method != "POST" and (begun := round.disputes.filter(decided_at=None).first()):
        return redirect(begun.url)
    return _page(
        request,
        "dispute",
        MessageForm(request),
        lambda answers: conversations.begin(
            player=player, kind=Kind.DISPUTE, round=round, **answers
        ),
        round=round,
    )


@_with_a_form
def conversation(request: HttpRequest, id: UUID) -> HttpResponse:
    player = writer_of(request)
    own = get_object_or_404(player.conversations, pk=id)
    thread = list(own.messages.all())
    if request.method == "GET":
        conversations.mark_read(player=player, shown=thread)

    def send(answers: dict[str, Any]) -> Conversation:
        conversations.reply(player=player, conversation=own, **answers)
        return own

    return _page(request, "conversation", MessageForm(request), send, talk=own, thread=thread)


def _page(
    request: HttpRequest,
    template: str,
    form: MessageForm,
    send: Callable[[dict[str, Any]], Conversation],
    **context: Any,
) -> HttpResponse:
    """Send the form's message, or show the page with all that was typed."""
    status = 200
    if form.is_valid():
        try:
            if not is_meant_for(player_of(request), request.POST.get("account")):
                raise Invalid(_("Another account has signed in here, so nothing was sent."))
            sent = send(form.cleaned_data)
        except Refusal as refusal:
            form.add_error("text", str(refusal.message))
            status = refusal.status
        else:
            messages.success(request, _("Your message is sent. We will e-mail you when we answer."))
            return redirect(sent.url)
    if form.initial:
        messages.warning(request, _("Your message is not sent yet. It is below, as you typed it."))
    context |= {"form": form, "days": settings.DUE_DAYS["complaint"]}
    return render(request, f"responsible_gaming/contact/{template}.html", context, status=status)
