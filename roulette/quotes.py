"""What a table makes of a slip, before any money moves."""

from collections.abc import Sequence
from dataclasses import dataclass

from casino.money import Cents
from roulette.models import Table
from roulette.refusals import TableClosed, rules_enforced
from roulette.rules import limits, settlement
from roulette.rules.bets import Bet, Entry, expand, total

MOST_ENTRIES = 500


@dataclass(frozen=True)
class Quote:
    bets: Sequence[Bet]
    staked: Cents
    returns: list[Cents]


def accepted_bets(
    table: Table, entries: Sequence[Entry], *, may_be_empty: bool = False
) -> tuple[Bet, ...]:
    """The entries expanded and merged, if the table takes them all."""
    with rules_enforced():
        bets = expand(entries)
        limits.check(bets, table.rules, may_be_empty=may_be_empty)
    if not table.is_open:
        raise TableClosed
    return bets


def quote(table: Table, entries: Sequence[Entry]) -> Quote:
    bets = accepted_bets(table, entries)
    return Quote(bets, total(bets), settlement.returns(bets, table.rules.zero_rule))
