"""One request's view of a player, or a visitor, at a table with a slip."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from casino.lock import time_for
from casino.models import Player
from casino.refusals import Refusal
from fairness.models import Round
from responsible_gaming.bars import bars_of
from responsible_gaming.refusals import SelfExcluded, TimedOut
from roulette import prison
from roulette.models import Prisoner, Table
from roulette.rules.limits import TableRules
from roulette.table import objections
from roulette.table.chips import Stack, stack
from roulette.table.editing import Editor
from roulette.table.felt import MOTTOES
from roulette.table.layout import PLACES, Place
from roulette.table.slip import Odds, Slip, odds
from wallet.ledger import wallet_of

LAST_NUMBERS = 10


@dataclass
class Sitting:
    table: Table
    player: Player | None
    slip: Slip = field(default_factory=Slip)
    warning: str = ""
    flashes: tuple[str, ...] = ()
    offers_cashier: bool = False
    offers_contact: bool = False

    def edit(self, edits: Iterable[str]) -> None:
        editor = Editor(self.slip, self.rules, self.balance)
        editor.apply(edits)
        self.slip = editor.slip
        if objection := editor.objection:
            self.warning = objections.sentence(objection)
            self.flashes = objection.flashes
            self.offers_cashier = objections.wants_cashier(objection)

    @cached_property
    def rules(self) -> TableRules:
        return self.table.rules

    @cached_property
    def balance(self) -> int | None:
        return wallet_of(self.player).balance if self.player else None

    @cached_property
    def bar(self) -> Refusal | None:
        """Why the player may not play at all just now: a break, a suspension or a hold."""
        return bars_of(self.player, time_for(self.player)).refusal() if self.player else None

    @property
    def call(self) -> str:
        """What the croupier says between spins."""
        if isinstance(self.bar, SelfExcluded | TimedOut):
            return _("You are on a break")
        if self.bar:
            return _("Your play is on hold")
        return _("Place your bets") if self.table.is_open else _("This table is closed")

    @cached_property
    def rounds(self) -> list[Round]:
        """The last few at this table, newest first."""
        if not self.player:
            return []
        here = self.player.rounds.filter(table=self.table.slug).select_related("void")
        return list(here.order_by("-played_at")[:LAST_NUMBERS])

    @property
    def last_bets(self) -> Slip:
        bets = next((round.bets for round in self.rounds if round.bets), ())
        return Slip({bet["spot"]: bet["stake"] for bet in bets})

    @property
    def rebet_total(self) -> int:
        """What Rebet & Spin would stake: the last bets, and those on the layout."""
        return self.last_bets.total + self.slip.total

    @property
    def stacks(self) -> list[tuple[Place, Stack]]:
        return [self._stack(spot, stake) for spot, stake in self.slip.stakes.items()]

    @property
    def prisoners(self) -> list[tuple[Place, Stack, Prisoner]]:
        """Those that share a spot and a depth share a fate, so one stack stands for them all."""
        cells: dict[tuple[str, int], list[Prisoner]] = {}
        for prisoner in prison.waiting_at(self.table, self.player) if self.player else []:
            cells.setdefault((prisoner.spot, prisoner.depth), []).append(prisoner)
        return [
            (*self._stack(spot, sum(each.stake for each in cell)), cell[0])
            for (spot, _depth), cell in cells.items()
        ]

    @property
    def odds(self) -> Odds | None:
        """None also for a slip with an odd cent that some result would have to split."""
        try:
            return odds(self.slip, self.rules.zero_rule) if self.slip.stakes else None
        except ValueError:
            return None

    @property
    def motto(self) -> str:
        return str(MOTTOES[self.rules.zero_rule])

    def _stack(self, spot: str, stake: int) -> tuple[Place, Stack]:
        return PLACES[spot], stack(stake, self.table.chips)
