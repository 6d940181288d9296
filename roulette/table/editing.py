"""What each click does to the slip. The page sends edits as words: "place 17-20 500", "undo"."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from roulette.rules.bets import CallEntry, Rule, RuleBroken, expand
from roulette.rules.limits import TableRules, check
from roulette.rules.settlement import can_be_halved
from roulette.rules.spots import SPOTS, Spot
from roulette.table.slip import Slip, Stakes, UnreadableSlip, added, read, stakes_of


class Reason(StrEnum):
    ADJUSTED = "adjusted"
    MAXIMUM = "maximum"
    TOO_MANY_SPOTS = "too_many_spots"
    MINIMUM = "minimum"
    CONFLICT = "conflict"
    NOT_OFFERED = "not_offered"
    ODD_CENTS = "odd_cents"
    NOT_ENOUGH_MONEY = "not_enough_money"
    NOT_ENOUGH_FOR_MINIMUM = "not_enough_for_minimum"
    NO_MONEY = "no_money"


_REASONS = {
    Rule.UNKNOWN_SPOT: Reason.NOT_OFFERED,
    Rule.BELOW_MINIMUM: Reason.MINIMUM,
    Rule.ABOVE_SPOT_MAXIMUM: Reason.MAXIMUM,
    Rule.ABOVE_TABLE_MAXIMUM: Reason.MAXIMUM,
    Rule.TOO_MANY_SPOTS: Reason.TOO_MANY_SPOTS,
    Rule.CONFLICTING_BETS: Reason.CONFLICT,
    Rule.ODD_STAKE: Reason.ODD_CENTS,
}


@dataclass
class Objection(Exception):
    """Why an edit was not made as asked."""

    reason: Reason
    flashes: tuple[str, ...]
    """The spots that the edit was meant for."""
    names: tuple[str, ...] = ()
    """The spots that broke the rule."""
    amount: int | None = None


@dataclass
class Editor:
    slip: Slip
    rules: TableRules
    balance: int | None
    """None for a visitor, who may lay out any bet that the table takes."""
    objection: Objection | None = None

    def apply(self, edits: Iterable[str]) -> None:
        """Make each edit in turn. One that is refused does not stop the rest."""
        for edit in edits:
            try:
                self._apply(edit.split())
            except Objection as objection:
                self._object(objection)

    def _object(self, objection: Objection) -> None:
        """In one batch, every refused chip flashes, and the last refusal is explained."""
        earlier = self.objection.flashes if self.objection else ()
        if objection.flashes or not earlier:
            self.objection = replace(
                objection, flashes=tuple(dict.fromkeys(earlier + objection.flashes))
            )

    def _apply(self, words: list[str]) -> None:
        stakes = self.slip.stakes
        match words:
            case ["place", spot, chip] if spot in SPOTS:
                self._place(SPOTS[spot], _cents(chip))
            case ["call", call, chip]:
                self._whole(_called(call, _cents(chip)))
            case ["lay", *bets]:
                self._whole(read(",".join(bets)))
            case ["double"]:
                self._whole(stakes)
            case ["halve"]:
                self._halve()
            case ["move", source, target] if target in SPOTS:
                if source in stakes and source != target:
                    self._whole({source: -stakes[source], target: stakes[source]})
            case ["remove", spot]:
                self.slip = self.slip.after({spot: -stakes[spot]} if spot in stakes else {})
            case ["clear"]:
                self.slip = self.slip.after(_negated(stakes))
            case ["undo"]:
                if steps := self.slip.steps:
                    self.slip = Slip(added(stakes, _negated(steps[-1])), steps[:-1])
            case ["look"]:
                pass
            case _:
                raise UnreadableSlip(" ".join(words))

    def _place(self, spot: Spot, chip: int) -> None:
        """Put down one chip, or as much of it as the limits and the balance leave room for."""
        there, least = self.slip.stakes.get(spot.id, 0), self.rules.min_stake
        room = min(self.rules.maximum(spot) - there, self.rules.max_total - self.slip.total)
        money = chip if self.balance is None else self.balance - self.slip.total
        if money <= 0:
            raise Objection(Reason.NO_MONEY, (spot.id,))
        if money < chip and there + money < least:
            raise Objection(Reason.NOT_ENOUGH_FOR_MINIMUM, (spot.id,), amount=least)
        amount = min(chip, room, money)
        if can_be_halved(spot, self.rules.zero_rule):
            amount -= (there + amount) % 2
        if amount <= 0 or there + amount < least:
            # No part of the chip fits, and the whole of it shows which rule is in the way.
            amount = chip
        self._whole({spot.id: amount})
        if amount < chip:
            self._object(Objection(Reason.ADJUSTED, (), (spot.id,), amount))

    def _halve(self) -> None:
        stakes = self.slip.stakes
        if odd := tuple(spot for spot, stake in stakes.items() if stake % 2):
            raise Objection(Reason.ODD_CENTS, odd, odd[:1])
        self._whole({spot: -stake // 2 for spot, stake in stakes.items()})

    def _whole(self, step: Stakes) -> None:
        slip, spots = self.slip.after(step), tuple(step)
        try:
            check(slip.bets, self.rules, may_be_empty=True)
        except RuleBroken as broken:
            raise Objection(_REASONS[broken.rule], spots, broken.spots, broken.limit) from None
        if self.balance is not None and slip.total > max(self.balance, self.slip.total):
            if self.balance <= self.slip.total:
                raise Objection(Reason.NO_MONEY, spots)
            raise Objection(Reason.NOT_ENOUGH_MONEY, spots, amount=slip.total - self.slip.total)
        self.slip = slip


def _cents(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) <= 13 and int(word)):
        raise UnreadableSlip(word)
    return int(word)


def _called(call: str, chip: int) -> Stakes:
    try:
        return stakes_of(expand([CallEntry(call, chip)]))
    except RuleBroken:
        raise UnreadableSlip(call) from None


def _negated(stakes: Stakes) -> Stakes:
    return {spot: -stake for spot, stake in stakes.items()}
