"""The ledger against itself, and against the records that explain its transfers."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from operator import itemgetter

from backoffice.audit.report import Fault
from backoffice.audit.snapshot import Snapshot
from casino.money import Cents
from wallet import ledger
from wallet.models import Account, Payment, Transfer

Kind = Transfer.Kind


@dataclass(slots=True)
class _Difference:
    """What the transfers of one kind in one operation moved, less what records account for."""

    balance: Cents = 0
    table: Cents = 0
    transfer: int | None = None
    record: object = None
    """Or its name. A model is named only in a fault, which spares translating every payment's."""


class Books:
    """A time names one operation of a player, so it ties transfers to their round or payment."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._differences: dict[tuple[datetime, str], _Difference] = defaultdict(_Difference)
        self._balances: list[tuple[datetime, Cents]] = []

    def check_chain(self) -> Iterator[Fault]:
        """Each transfer against the one before it, so that one bad row is named alone."""
        wallet = ledger.Wallet(self._snapshot.player)
        for transfer in self._snapshot.transfers():
            change, to_table = transfer.change, _to_table(transfer)
            if problem := _problem_with(transfer, wallet, change, to_table):
                yield Fault(str(transfer), problem)
            self._enter(transfer, change, to_table)
            wallet = ledger.wallet_after(transfer, wallet.player)

    def balance_at(self, moment: datetime) -> Cents:
        index = bisect_right(self._balances, moment, key=itemgetter(0))
        return self._balances[index - 1][1] if index else 0

    def account_for(
        self, record: object, at: datetime, kind: Kind, *, balance: Cents = 0, table: Cents = 0
    ) -> None:
        difference = self._differences[at, kind]
        difference.balance -= balance
        difference.table -= table
        difference.record = record

    def account_for_payments(self) -> None:
        for payment in self._snapshot.payments:
            if payment.kind == Payment.Kind.WITHDRAWAL:
                asked_at = payment.created_at
                self.account_for(payment, asked_at, Kind.WITHDRAWAL, balance=-payment.amount)
            elif (payment.kind, payment.status) == (Payment.Kind.DEPOSIT, Payment.Status.COMPLETED):
                credited_at = payment.settled_at or payment.created_at
                self.account_for(payment, credited_at, Kind.DEPOSIT, balance=payment.amount)

    def unexplained(self) -> Iterator[Fault]:
        for (_, kind), difference in self._differences.items():
            if not (difference.balance or difference.table):
                continue
            transfer = f"Transfer {difference.transfer} of player {self._snapshot.player.pk}"
            record = str(difference.record)
            if difference.record is None:
                yield Fault(transfer, f"No record explains this {kind}.")
            elif difference.transfer is None:
                yield Fault(record, f"Its {kind} transfer is missing from the ledger.")
            else:
                yield Fault(record, f"{transfer} ({kind}) moved another amount.")

    def _enter(self, transfer: Transfer, change: Cents, to_table: Cents) -> None:
        difference = self._differences[transfer.created_at, transfer.kind]
        difference.balance += change
        difference.table += to_table
        difference.transfer = transfer.number
        self._balances.append((transfer.created_at, transfer.balance_after))


def _to_table(transfer: Transfer) -> Cents:
    return transfer.amount * Account.TABLE.direction(transfer.source, transfer.target)


def _problem_with(
    transfer: Transfer, before: ledger.Wallet, change: Cents, to_table: Cents
) -> str | None:
    if transfer.number != before.number + 1:
        return f"Transfer {before.number + 1}, which should come before it, is missing."
    if transfer.hash != ledger.chain_hash(transfer, player=before.player, previous=before.hash):
        return "It does not match its hash: it was changed after it was written."
    amount, kind = transfer.amount, transfer.kind
    if (
        transfer.balance_after != before.balance + change
        or transfer.on_table_after != before.on_table + to_table
        or transfer.total_staked != before.total_staked + amount * (kind == Kind.STAKE)
        or transfer.total_returned != before.total_returned + amount * (kind == Kind.RETURN)
    ):
        return "Its balances and totals do not follow from the transfer before it."
    return None
