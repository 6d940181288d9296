"""Settles every round again, and follows each prisoner until it leaves the table."""

from collections.abc import Iterable
from dataclasses import dataclass

from fairness.verifier.check import amount
from fairness.verifier.fields import Fields
from fairness.verifier.report import Faulty, Kind
from roulette.rules.bets import Bet, total
from roulette.rules.settlement import Outcome, Settled, ZeroRule, settle_bet, settle_prisoner
from roulette.rules.spots import SPOTS
from roulette.rules.wheel import NUMBERS

_Cell = tuple[str, str]
"""A prisoner is known by the round that made it, and its spot."""


@dataclass(frozen=True, slots=True)
class _Prisoner:
    table: str
    bet: Bet
    depth: int


class RoulettePayouts:
    def __init__(self) -> None:
        self._prison: dict[_Cell, _Prisoner] = {}
        self._zero_rules: dict[str, str] = {}
        self._voided: set[str] = set()
        self._unreturned: dict[str, int] = {}
        """By round: its stakes, less all that its own bets have returned. A void moves this."""

    def round(self, payload: Fields) -> None:
        id, table, number = payload.text("id"), payload.text("table"), payload.integer("number")
        bets, prisoners = payload.objects("bets"), payload.objects("prisoners")
        if id in self._unreturned:
            raise Faulty(Kind.MALFORMED, "An earlier round has the same id.")
        # The books follow what the receipt says, so that one fault is not found again and again.
        waiting = self._release(c for c, each in self._prison.items() if each.table == table)
        self._book(id, table, bets, prisoners)

        zero_rule = self._zero_rule(table, payload)
        if not bets and not prisoners:
            raise Faulty(Kind.NONCE, "It has no bet and no prisoner, and only uses up a nonce.")
        if number not in NUMBERS:
            raise Faulty(Kind.NUMBER, f"Its number is {number}, which is not on the wheel.")
        for bet in bets:
            _check_bet(bet, number, zero_rule)
        _check_prisoners(prisoners, waiting, number)
        _check_sum(payload, "staked", sum(bet.integer("stake") for bet in bets))
        _check_sum(payload, "returned", sum(each.integer("returned") for each in bets + prisoners))

    def would_return(self, slip: Fields, number: int | None) -> int | None:
        """What a dropped slip would have returned, if its number is known."""
        bets = list(map(_bet, slip.objects("bets")))
        _check_sum(slip, "staked", total(bets))
        if number is None:
            return None
        return sum(_settled(bet, number, ZeroRule.NONE).returned for bet in bets)

    def refund(self, payload: Fields) -> None:
        for stated in payload.objects("prisoners"):
            self._take_off(stated)
            self._unreturned[stated.text("round")] -= stated.integer("stake")

    def void(self, payload: Fields) -> None:
        id = payload.text("round")
        if id not in self._unreturned or id in self._voided:
            raise Faulty(Kind.VOID, "That round was never played, or is void already.")
        self._voided.add(id)
        for stated in payload.objects("prisoners"):
            if stated.text("round") != id:
                raise Faulty(Kind.PRISONER, f"It takes off {_name(_cell(stated))}.")
            self._take_off(stated)
        if left := self._release(cell for cell in self._prison if cell[0] == id):
            raise Faulty(Kind.PRISONER, f"It does not account for {_name(next(iter(left)))}.")
        due, shortfall = self._unreturned[id], payload.integer("shortfall")
        if payload.integer("amount") - shortfall != due or not 0 <= shortfall <= max(0, -due):
            raise Faulty(
                Kind.VOID, f"Undoing the round comes to {amount(due)}, which it does not move."
            )

    def _book(self, id: str, table: str, bets: list[Fields], prisoners: list[Fields]) -> None:
        self._unreturned[id] = sum(bet.integer("stake") - bet.integer("returned") for bet in bets)
        for stated in prisoners:
            if (origin := stated.text("round")) in self._unreturned:
                self._unreturned[origin] -= stated.integer("returned")
                if stated.text("outcome") == Outcome.HELD:
                    self._prison[_cell(stated)] = _Prisoner(
                        table, _bet(stated), stated.integer("depth")
                    )
        if len({bet.text("spot") for bet in bets}) < len(bets):
            raise Faulty(Kind.MALFORMED, "It lists a spot twice.")
        for stated in bets:
            if stated.text("outcome") == Outcome.IMPRISONED:
                self._prison[id, stated.text("spot")] = _Prisoner(table, _bet(stated), 1)

    def _zero_rule(self, table: str, payload: Fields) -> ZeroRule:
        name = payload.text("zero_rule")
        if payload.text("game") != "roulette" or name not in tuple(ZeroRule):
            raise Faulty(Kind.MALFORMED, "Its game or zero rule is unknown.")
        if payload.text("type") == "shared_round" and name != ZeroRule.NONE:
            raise Faulty(Kind.PAYOUT, "It has a zero rule, which no shared table has.")
        if self._zero_rules.setdefault(table, name) != name:
            raise Faulty(Kind.PAYOUT, "Its zero rule is not the one that this table had before.")
        return ZeroRule(name)

    def _release(self, cells: Iterable[_Cell]) -> dict[_Cell, _Prisoner]:
        return {cell: self._prison.pop(cell) for cell in list(cells)}

    def _take_off(self, stated: Fields) -> None:
        prisoner = self._prison.pop(_cell(stated), None)
        if prisoner is None or prisoner.bet.stake != stated.integer("stake"):
            raise Faulty(
                Kind.PRISONER,
                f"It lists {_name(_cell(stated))}, which was not waiting with that stake.",
            )


def _check_bet(stated: Fields, number: int, zero_rule: ZeroRule) -> None:
    bet = _bet(stated)
    due = _settled(bet, number, zero_rule)
    if not _agrees(stated, due):
        raise Faulty(
            Kind.PAYOUT, f"The bet of {amount(bet.stake)} on {bet.spot.id} {_differs(stated, due)}."
        )


def _settled(bet: Bet, number: int, zero_rule: ZeroRule) -> Settled:
    try:
        return settle_bet(bet, number, zero_rule)
    except ValueError:
        raise Faulty(
            Kind.PAYOUT, f"The bet on {bet.spot.id} cannot be paid in whole cents."
        ) from None


def _check_prisoners(prisoners: list[Fields], waiting: dict[_Cell, _Prisoner], number: int) -> None:
    for stated in prisoners:
        cell = _cell(stated)
        prisoner = waiting.pop(cell, None)
        if prisoner is None or prisoner.bet.stake != stated.integer("stake"):
            raise Faulty(
                Kind.PRISONER, f"It lists {_name(cell)}, which was not waiting with that stake."
            )
        due = settle_prisoner(prisoner.bet, prisoner.depth, number)
        if not _agrees(stated, due):
            raise Faulty(
                Kind.PRISONER, f"It settles {_name(cell)} wrongly: it {_differs(stated, due)}."
            )
        if stated.integer("depth") != due.depth:
            raise Faulty(Kind.PRISONER, f"It should leave {_name(cell)} at depth {due.depth}.")
    if waiting:
        raise Faulty(
            Kind.PRISONER, f"A prisoner vanished: it leaves out {_name(next(iter(waiting)))}."
        )


def _check_sum(payload: Fields, name: str, due: int) -> None:
    if (stated := payload.integer(name)) != due:
        raise Faulty(
            Kind.PAYOUT,
            f"It says {amount(stated)} was {name}, but its bets add up to {amount(due)}.",
        )


def _bet(stated: Fields) -> Bet:
    spot, stake = SPOTS.get(stated.text("spot")), stated.integer("stake")
    if spot is None or stake < 1:
        raise Faulty(Kind.MALFORMED, "It has a bet that cannot be placed.")
    return Bet(spot, stake)


def _cell(stated: Fields) -> _Cell:
    return stated.text("round"), stated.text("spot")


def _name(cell: _Cell) -> str:
    return f"the prisoner on {cell[1]} from round {cell[0]}"


def _agrees(stated: Fields, due: Settled) -> bool:
    return stated.integer("returned") == due.returned and stated.text("outcome") == due.outcome


def _differs(stated: Fields, due: Settled) -> str:
    return (
        f"returned {amount(stated.integer('returned'))} ({stated.text('outcome')}), "
        f"but is due {amount(due.returned)} ({due.outcome})"
    )
