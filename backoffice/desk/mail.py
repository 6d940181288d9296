"""E-mail that is waiting or has failed, with the mail server's words and never a body."""

import re
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from backoffice.desk import cells
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, choice_filter
from backoffice.models import Right
from backoffice.roles import may
from casino import outbox
from casino.models import OutboundEmail

_MAILBOX = re.compile(r"[^\s<@]+@")


class UnsentMail(DeskList[OutboundEmail]):
    """A subject can tell of an exclusion, so addresses need the right to read players' files."""

    right = Right.READ_SETUP
    title = "Unsent e-mail"
    explanation = (
        f"E-mail is tried again for {outbox.GIVE_UP_AFTER.days} days, unless the mail server "
        "refuses the mailbox itself. What has been sent is not listed, and no body is shown."
    )
    nothing = "No such e-mail is waiting or has failed."
    player_field = None
    list_filter = [
        choice_filter(
            "status",
            "status",
            {"waiting": ("Waiting", outbox.WAITING), "failed": ("Failed", outbox.FAILED)},
        )
    ]
    ordering = ["-created_at"]
    search_help_text = "Words of a subject, or an address if you may read players’ files."

    def get_queryset(self, request: HttpRequest) -> QuerySet[OutboundEmail]:
        return super().get_queryset(request).filter(sent_at=None).defer("sealed_body")

    def get_list_display(self, request: HttpRequest) -> Any:
        write = str if may(request.user, Right.READ_FILES) else _without_mailboxes
        return [
            column("Written", "created_at", cells.when, sorts=True),
            "status",
            column("To", "recipients", lambda addresses: write(", ".join(addresses))),
            column("Subject", "subject"),
            column("Tries", "attempts"),
            column("The server’s words", "answer", write),
            column("Next try", "due_at", cells.when),
        ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[OutboundEmail], search_term: str
    ) -> tuple[QuerySet[OutboundEmail], bool]:
        term = search_term.strip()[:200]
        found = Q(subject__icontains=term)
        if may(request.user, Right.READ_FILES):
            found |= Q(recipients__icontains=term) | Q(answer__icontains=term)
        return queryset.filter(found), False

    @admin.display(description="Status")
    def status(self, email: OutboundEmail) -> str:
        return cells.badge("waiting" if email.due_at else "failed")


def _without_mailboxes(text: str) -> str:
    return _MAILBOX.sub("…@", text)
