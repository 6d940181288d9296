"""Chains of seeds, and giving one a public client seed. No page here reads a secret."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from backoffice import seed_chains
from backoffice.desk import cells
from backoffice.desk.actions import Action
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, choice_filter
from backoffice.desk.pages import StaffRequest, show, url_of
from backoffice.desk.shared.by_table import TableFilter, table_column
from backoffice.desk.stale import Facts
from backoffice.models import Right
from backoffice.table_names import table_name
from fairness.models import SeedChain, SharedSpin
from fairness.shared import chains, client_seeds, spins

__all__ = ["Chains"]


def _status(chain: SeedChain) -> str:
    if chain.ended_at:
        return "ended"
    return "in_play" if chain.started_at else "next"


class _ChainAction(Action[SeedChain]):
    right = Right.CHANGE_SETUP

    def about(self) -> str:
        return f"{table_name(self.subject.table)}, chain {self.subject.anchor[:12]}"

    def facts(self) -> Facts:
        return {"announcement": self.subject.announcement}

    def _lock_subject(self) -> None:
        """The open spin comes before its chains in the order of locks, and guards them."""
        spins.lock_open_spin(self.subject.table)
        self.subject.refresh_from_db()


class Announce(_ChainAction):
    title = "Announce a client seed"
    explanation = (
        "A new chain takes this one’s place, and its anchor is signed together with your words. "
        "Name a public value that does not exist yet. Once that chain is in play, the table takes "
        "no slip until you have entered the value. An announcement cannot be changed."
    )

    class Form(forms.Form):
        announcement = forms.CharField(
            label="The value",
            max_length=client_seeds.LONGEST_ANNOUNCEMENT,
            help_text="Players read this, as in “The hash of Bitcoin block 1,000,000”.",
        )
        at_once = forms.BooleanField(
            label="End the chain in play now",
            required=False,
            help_text="Otherwise the new one begins when that has run out.",
        )

    def applies(self) -> bool:
        return _status(self.subject) == "next" and self.subject.announcement is None

    def perform(self, answers: dict[str, Any]) -> str:
        if _status(self.subject) != "next":
            raise client_seeds.ChainRefused("This is no longer the table’s next chain.")
        table = self.subject.table
        self.subject = seed_chains.announce_client_seed(actor=self.actor, table=table, **answers)
        return "It is announced. Enter the value here once it is public."


class Enter(_ChainAction):
    title = "Enter the client seed"
    explanation = "It can never be changed, and players can compare it with the public source."
    is_grave = True

    class Form(forms.Form):
        client_seed = forms.CharField(label="The value", help_text="Exactly as it was published.")

    def cautions(self) -> list[str]:
        return [f"You announced: {self.subject.announcement}"] if self.applies() else []

    def applies(self) -> bool:
        return self.subject.awaits_staff and self.subject.ended_at is None

    def perform(self, answers: dict[str, Any]) -> str:
        seed_chains.enter_client_seed(actor=self.actor, chain=self.subject, **answers)
        return "The client seed is entered."


def chain_page(request: StaffRequest, chain: SeedChain) -> HttpResponse:
    following = chains.next_chain(chain.table).first()
    return show(
        request,
        "shared/chain",
        f"Chain {chain.anchor[:12]}",
        chain=chain,
        status=_status(chain),
        drawn=chain.spins.filter(status=SharedSpin.Status.CLOSED).count(),
        next_url=url_of(following) if following and following != chain else "",
    )


class Chains(DeskList[SeedChain]):
    right = Right.READ_SETUP
    title = "Seed chains"
    explanation = (
        "Each shared table has a chain in play, and a next one. Open the next one to announce a "
        "public client seed. Seeds that are still to come are secret, from staff too."
    )
    nothing = "There is no shared table. Add a table with a countdown."
    pages = {"change": chain_page}
    row_actions = {"announce": Announce, "enter": Enter}
    list_filter = [
        choice_filter(
            "only",
            "status",
            {
                "live": ("In play, or next", Q(ended_at=None)),
                "ended": ("Ended", Q(ended_at__isnull=False)),
            },
            default="live",
        ),
        TableFilter,
    ]
    ordering = ["table", "pk"]
    player_field = None
    search_help_text = "An anchor, or its beginning."

    def get_queryset(self, request: HttpRequest) -> QuerySet[SeedChain]:
        return SeedChain.objects.defer("sealed_last_seed")

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [
            column("Anchor", "anchor", lambda anchor: f"{anchor[:12]}…"),
            table_column(),
            "status",
            "chosen",
            column("Published", "created_at", cells.when),
        ]

    def matching(self, term: str) -> Q:
        return Q(anchor__startswith=term.lower().replace("\0", ""))

    @admin.display(description="Status")
    def status(self, chain: SeedChain) -> str:
        return cells.sentence(_status(chain))

    @admin.display(description="Client seed")
    def chosen(self, chain: SeedChain) -> str:
        if chain.client_seed_by:
            return f"Chosen by the {chain.client_seed_by}"
        if chain.ended_at:
            return "None"
        return cells.badge("waiting", "To enter") if chain.awaits_staff else "With the first slip"
