"""Club nights, for their host. A real-money site has none of these pages."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.text import slugify

from backoffice import nights as hosting
from backoffice.desk import stale
from backoffice.desk.actions import Action
from backoffice.desk.cells import amount, badge, column, link, when
from backoffice.desk.lists import DeskList, M
from backoffice.desk.pages import StaffRequest, list_url, show, url_of
from backoffice.models import Right
from backoffice.roles import may
from casino.forms import MoneyField
from casino.money import UNIT
from casino.rendering import qr
from casino.spreadsheets import csv_response
from fairness.models.shared import LONGEST_COUNTDOWN
from roulette.models import Guest, Night
from roulette.models.tables import USUAL_BETTING_SECONDS
from roulette.nights.progress import are_offered, progress_of, stage_of, with_stages
from roulette.nights.standings import standings_of
from wallet.payments import LEAST_DEPOSIT, MOST_DEPOSIT

__all__ = ["Guests", "Nights"]


class NightForm(forms.Form):
    name = forms.CharField(max_length=60, help_text="Guests see it, and so does the big screen.")
    stack = MoneyField(
        label="Starting stack",
        min_value=LEAST_DEPOSIT,
        max_value=MOST_DEPOSIT,
        initial=500 * UNIT,
        help_text="Joining deposits what a guest’s balance lacks of it, within their own limits.",
    )
    spins = forms.IntegerField(min_value=1, max_value=hosting.MOST_SPINS, initial=20)
    betting_seconds = forms.IntegerField(
        min_value=5,
        max_value=LONGEST_COUNTDOWN.seconds,
        initial=USUAL_BETTING_SECONDS,
        help_text="The countdown, from a spin’s first chip to “No more bets”.",
    )


class SetUp(Action[Night]):
    right = Right.CHANGE_SETUP
    title = "Set up a night"
    explanation = "Guests can join as soon as it is set up, and bet once you start play."
    Form = NightForm

    def perform(self, answers: dict[str, Any]) -> str:
        self.subject = hosting.set_up(actor=self.actor, **answers)
        return f"{self.subject} is set up. Open the big screen, or send its link to your guests."

    def about(self) -> str:
        return ""

    def back(self) -> str:
        return url_of(self.subject) if self.subject.pk else list_url(Night)


class _Step(Action[Night]):
    right = Right.CHANGE_SETUP
    Form = forms.Form
    follows: tuple[str, ...]

    def applies(self) -> bool:
        return self.subject.status in self.follows and not progress_of(self.subject).is_over

    def facts(self) -> stale.Facts:
        return {"status": self.subject.status}


class Start(_Step):
    title = "Start play"
    explanation = "The wheel waits for the first chip of each spin."
    follows = (Night.Status.WAITING, Night.Status.PAUSED)

    def perform(self, answers: dict[str, Any]) -> str:
        hosting.start(actor=self.actor, night=self.subject)
        return "Guests can bet."


class Pause(_Step):
    title = "Pause play"
    explanation = "No more chips go down. A running spin finishes."
    follows = (Night.Status.PLAYING,)

    def perform(self, answers: dict[str, Any]) -> str:
        hosting.pause(actor=self.actor, night=self.subject)
        return "Play is paused."


class End(_Step):
    title = "End the night"
    explanation = "A running spin finishes, and then the standings are final. It cannot be undone."
    is_grave = True
    follows = (Night.Status.WAITING, Night.Status.PLAYING, Night.Status.PAUSED)

    def perform(self, answers: dict[str, Any]) -> str:
        hosting.end(actor=self.actor, night=self.subject)
        return "The night is ended."


class _OnGuest(Action[Guest]):
    right = Right.CHANGE_SETUP
    Form = forms.Form

    def facts(self) -> stale.Facts:
        return {}

    def about(self) -> str:
        return f"{self.subject}: {self.subject.nickname or 'no nickname'}"

    def back(self) -> str:
        return url_of(self.subject.night)


class RemoveGuest(_OnGuest):
    title = "Remove guest"
    explanation = (
        "They leave the standings, and cannot bet here or join again. Chips that are down are "
        "still played, and their account stays as it is."
    )
    is_grave = True

    def perform(self, answers: dict[str, Any]) -> str:
        hosting.remove_guest(actor=self.actor, guest=self.subject)
        return f"Guest {self.subject.number} is removed."


class RemoveNickname(_OnGuest):
    title = "Remove nickname"
    explanation = "They keep their chips, and go by their number from now on."

    def applies(self) -> bool:
        return bool(self.subject.nickname)

    def perform(self, answers: dict[str, Any]) -> str:
        hosting.remove_nickname(actor=self.actor, guest=self.subject)
        return f"The nickname of guest {self.subject.number} is removed."


def night_page(request: StaffRequest, night: Night) -> HttpResponse:
    return show(
        request,
        "night",
        str(night),
        night=night,
        standings=standings_of(night, catch_up=False),  # the desk's middleware has
        removed=night.guests.exclude(removed_at=None).count(),
        may_host=may(request.user, Right.CHANGE_SETUP),
        is_local=urlsplit(night.join_link).hostname in ("127.0.0.1", "::1", "localhost"),
        code=qr.picture_of(night.join_link),
    )


def standings_csv(request: StaffRequest, night: Night) -> HttpResponseBase:
    rows = hosting.standings_rows(standings_of(night, catch_up=False))
    name = f"{slugify(night.table.name) or 'night'}-standings.csv"
    return csv_response(name, hosting.STANDINGS_HEADER, rows)


class _PlayMoneyList(DeskList[M]):
    right = Right.READ_SETUP
    player_field = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        if not are_offered():
            raise Http404
        return super().get_queryset(request)


@admin.display(description="Status")
def _stage(night: Night) -> str:
    return badge(stage_of(night))


class Nights(_PlayMoneyList[Night]):
    title = "Club nights"
    explanation = "Guests bet equal stacks on their phones, and watch one ball on a big screen."
    nothing = "No night here yet."
    pages = {"change": night_page, "standings": standings_csv}
    row_actions = {"start": Start, "pause": Pause, "end": End}
    add_action = SetUp
    ordering = ["-pk"]
    list_per_page = 20
    list_display = [
        column("Name", "table.name"),
        _stage,
        column("Guests", "seated"),
        column("Stack", "stack", amount),
        column("Spins", "spins"),
        column("Set up", "created_at", when, sorts=True),
    ]
    search_help_text = "Words of the name."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Night]:
        seated = Count("guests", filter=Q(guests__removed_at=None))
        nights = super().get_queryset(request).select_related("table")
        return with_stages(nights.annotate(seated=seated))

    def matching(self, term: str) -> Q:
        return Q(table__name__icontains=term)


class Guests(_PlayMoneyList[Guest]):
    title = "Guests of club nights"
    row_actions = {"remove": RemoveGuest, "unname": RemoveNickname}
    ordering = ["-pk"]
    list_select_related = ["night__table"]
    list_display = [
        column("Nickname", "shown_name"),
        column("Night", "night", link),
        column("Joined", "joined_at", when),
        column("Removed", "removed_at", when),
    ]
    search_help_text = "Part of a nickname."

    def matching(self, term: str) -> Q:
        return Q(nickname__icontains=term)
