"""Contacts with players, and whether play changed after them."""

from datetime import timedelta

from django.db.models import Q
from django.http import HttpResponse
from django.utils import timezone

from backoffice.desk import cells
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, field_filter
from backoffice.desk.pages import StaffRequest, show
from backoffice.models import Contact, Right
from backoffice.play_figures import figures_of
from casino import audit_log

COMPARED = timedelta(days=14)


def contact_page(request: StaffRequest, contact: Contact) -> HttpResponse:
    player, at = contact.player, contact.at
    audit_log.record(actor=request.user, action="contact_viewed", player=player, target=contact)
    return show(
        request,
        "contact",
        f"Contact with {player}",
        contact=contact,
        before=figures_of(player, at - COMPARED, at),
        after=figures_of(player, at, at + COMPARED),
        days_since=min(timezone.now() - at, COMPARED).days,
    )


class Contacts(DeskList[Contact]):
    right = Right.READ_CASES
    title = "Contacts"
    explanation = (
        "Open a contact to compare the player’s 14 days before and after it. "
        "Log a new one from the player’s file."
    )
    pages = {"change": contact_page}
    list_display = [
        column("When", "at", cells.when, sorts=True),
        cells.PLAYER,
        column("Channel", "channel", lambda code: Contact.Channel(code).label),
        column("By", "author"),
        column("What was said", "summary", cells.excerpt),
    ]
    list_filter = [field_filter("channel", "channel", Contact.Channel.choices)]
    list_select_related = ["player", "author"]
    ordering = ["-at"]
    search_help_text = "Words that were said, or a player’s name, e-mail address or birth date."

    def matching(self, term: str) -> Q:
        return Q(summary__icontains=term)
