"""The list of players, and each one's file."""

from datetime import timedelta

from django import forms
from django.contrib import admin
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from backoffice import timeline
from backoffice.desk import cells, checks, erasure, ledger, player_actions, regulator
from backoffice.desk.cells import column
from backoffice.desk.conversations import WriteFirst
from backoffice.desk.lists import DeskList, choice_filter
from backoffice.desk.pages import StaffRequest, show, url_of
from backoffice.models import Right
from backoffice.play_figures import figures_of
from backoffice.roles import may
from casino import audit_log
from casino.days import YEARS
from casino.lock import time_for
from casino.models import Player
from casino.refusals import Invalid
from responsible_gaming import activity, charts
from responsible_gaming.bars import breaks_in_force, stretches_of
from responsible_gaming.models import Break, Case, IdentityMatch
from responsible_gaming.periods import Span
from responsible_gaming.usage import limits_of
from wallet.ledger import wallet_of

_RECENT = 5


class _Cursor(forms.Form):
    before = forms.DateTimeField(required=False)


def file_page(request: StaffRequest, player: Player) -> HttpResponse:
    """Those who may find players but not read files, as Finance, get the statement."""
    if not may(request.user, Right.READ_FILES):
        return redirect(url_of(player, "statement"))
    cursor, now = _Cursor(request.GET), time_for(player)
    if not cursor.is_valid() or (cursor.cleaned_data["before"] or now).year not in YEARS:
        raise Invalid("This link to a page of the timeline is broken.")
    audit_log.record(actor=request.user, action="file_viewed", player=player)
    stretches = stretches_of(player)
    days = activity.last_days(player, charts.DAYS, now)
    entries, older = timeline.page_of(player, cursor.cleaned_data["before"])
    recent = Span(now - timedelta(days=charts.DAYS), now + timedelta(seconds=1))
    return show(
        request,
        "player/file",
        str(player),
        player=player,
        now=now,
        wallet=wallet_of(player),
        figures=figures_of(player, *recent),
        in_force=[each.taken for each in stretches if each.covers(now)],
        stretches=stretches[::-1],
        matches=player.matches.holding(now).select_related("other"),
        uses=limits_of(player, now),
        cases=player.cases.order_by("-opened_at").prefetch_related("markers")[:_RECENT],
        contacts=player.contacts.order_by("-at")[:_RECENT],
        conversations=player.conversations.order_by("-last_message_at")[:_RECENT],
        checks=player.checks.current().select_related("actor").order_by("-kind"),
        days=days,
        charts=charts.charts_of(days),
        entries=entries,
        older=older,
    )


def _on_break(kind: str) -> Exists:
    return Exists(breaks_in_force().filter(player=OuterRef("pk"), kind=kind))


def _standings() -> dict[str, Exists]:
    """What can be said of a player in a list, by its name."""
    mine = {"player": OuterRef("pk")}
    return {
        **{kind: _on_break(kind) for kind in Break.Kind.values},
        "under_review": Exists(IdentityMatch.objects.holding(timezone.now()).filter(**mine)),
        "open_case": Exists(Case.objects.filter(**mine, closed_at=None)),
    }


_STANDINGS = dict(Break.Kind.choices) | {"under_review": "Under review", "open_case": "Open case"}


class Players(DeskList[Player]):
    right = Right.FIND_PLAYERS
    title = "Players"
    explanation = "Open a player’s file to understand them, step in, or record what they asked for."
    pages = {"change": file_page, "statement": ledger.statement_page}
    row_actions = {
        "note": player_actions.AddNote,
        "contact": player_actions.LogContact,
        "write": WriteFirst,
        "time-out": player_actions.RecordTimeOut,
        "exclude": player_actions.RecordExclusion,
        "cap": player_actions.SetCap,
        "suspend": player_actions.Suspend,
        "unsuspend": player_actions.ProposeEndOfSuspension,
        "check": checks.RecordCheck,
        "correct": player_actions.CorrectIdentity,
        "evidence": regulator.ExportEvidence,
        "erase": erasure.ProposeErasure,
        "adjust": ledger.ProposeAdjustment,
    }
    player_field = "pk"
    list_display = [
        "name",
        column("E-mail address", "email", sorts=True),
        column("Born", "date_of_birth", cells.day, sorts=True),
        column("Joined", "date_joined", cells.when, sorts=True),
        "standing",
    ]
    list_filter = [
        choice_filter(
            "standing",
            "standing",
            {name: (label, Q(**{name: True})) for name, label in _STANDINGS.items()}
            | {"closed": ("Closed", Q(closed_at__isnull=False))},
        )
    ]
    ordering = ["last_name", "first_name"]
    search_help_text = "A name, e-mail address or birth date, or a round’s id."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(is_staff=False).annotate(**_standings())

    @admin.display(description="Name", ordering="last_name")
    def name(self, player: Player) -> str:
        return str(player)

    @admin.display(description="Standing")
    def standing(self, player: Player) -> str:
        badges = [cells.badge(*each) for each in _STANDINGS.items() if getattr(player, each[0])]
        return cells.joined([*badges, cells.badge("closed")] if player.closed_at else badges)
