"""A player's records as CSV files: for their own download, and for a regulator's question."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from django.dispatch import Signal

from casino.archives import Member
from casino.languages.choice import in_english
from casino.models import Player
from casino.money import as_decimal
from casino.paging import in_batches
from casino.spreadsheets import Row, csv_lines
from fairness import export
from responsible_gaming.bars import stretches_of
from responsible_gaming.conversations.files import complaints_csv, messages_csv
from responsible_gaming.models import Conversation, DeclinedOffer, Limit, Message, Standing
from responsible_gaming.wording import MINUTE
from wallet.bank.formats.statements import decimals_of
from wallet.models import LineDecision, Payout
from wallet.statement import CSV_HEADER, Statement

M = TypeVar("M", bound=Model)

File = tuple[str, str, Iterable[Row]]
"""A name without its ending, the columns with spaces between and a time first, and the rows."""

files_wanted = Signal()
"""A player's records are being written. Sent with `records`; a receiver returns `File`s."""


@dataclass(frozen=True)
class Records:
    """From `since` up to, but without, `before`. Either end may be open."""

    player: Player
    since: datetime | None = None
    before: datetime | None = None

    def files(self) -> Iterator[Member]:
        statement = Statement(self.player, self.since, self.before)
        yield "money.csv", csv_lines(CSV_HEADER, statement.csv_rows(), time="time")
        yield _csv("payments", "time kind amount status reference settled", self._payments())
        yield _csv("rounds", "time id table number staked returned bets voided", self._rounds())
        yield _csv("limits", "time kind period event limit cap requested", self._limits())
        yield _csv("breaks", "start kind until ended recorded_by", self._breaks())
        yield _csv("refusals", "time attempt code amount message", self._refusals())
        yield _csv("sessions", "start last_spin minutes spins staked returned", self._sessions())
        yield _csv("reality-checks", "due answered minutes staked returned", self._checks())
        yield _csv("terms", "time version language", self._acceptances())
        yield _csv("notices", "time kind message dismissed", self._notices())
        yield messages_csv(self.messages())
        yield complaints_csv(self.complaints())
        answers: list[tuple[Any, Any]] = files_wanted.send(Records, records=self)
        for _, files in answers:
            yield from (_csv(*file) for file in files)
        if self.player.slips.exists():
            yield _csv("slips", "time table nonce version staked bets status reason", self._slips())
        if settings.CASHIER == "bank":
            yield _csv(
                "bank", "time booked amount currency reference outcome name account", self._bank()
            )
            yield _csv("payouts", "time reference amount holder account undone", self._payouts())

    def within(self, records: QuerySet[M], time: str) -> QuerySet[M]:
        ends = {f"{time}__gte": self.since, f"{time}__lt": self.before}
        return records.filter(**{lookup: end for lookup, end in ends.items() if end}).order_by(time)

    def messages(self) -> QuerySet[Message]:
        own = Message.objects.filter(conversation__player=self.player)
        return self.within(own.select_related("conversation"), "at")

    def complaints(self) -> QuerySet[Conversation]:
        """Each that was open at some time in the range."""
        found = self.player.conversations.complaints()
        found = found.exclude(decided_at__lt=self.since) if self.since else found
        return Records(self.player, None, self.before).within(found, "opened_at")

    def _payments(self) -> Iterator[Row]:
        for each in self.within(self.player.payments.all(), "created_at"):
            amount = as_decimal(each.amount)
            yield each.created_at, each.kind, amount, each.status, each.reference, each.settled_at

    def _bank(self) -> Iterator[Row]:
        """Accounts are masked: the payer may be someone else, and Compliance reads this too."""
        decisions = LineDecision.objects.filter(payment__player=self.player)
        for each in self.within(decisions.select_related("line__details", "payment"), "at"):
            line, details = each.line, each.line.details
            amount = Decimal(line.amount).scaleb(-decimals_of(line.currency))
            facts = (
                line.booked.isoformat(),
                amount,
                line.currency,
                each.payment and each.payment.reference,
            )
            yield each.at, *facts, each.kind, details.name, details.masked_account

    def _payouts(self) -> Iterator[Row]:
        for each in self.within(Payout.objects.filter(payment__player=self.player), "created_at"):
            to = each.holder, each.masked_account
            yield each.created_at, each.reference, as_decimal(each.amount), *to, each.undone

    def _rounds(self) -> Iterator[Row]:
        rounds = self.within(self.player.rounds.select_related("void"), "played_at")
        for each in in_batches(rounds, by="played_at"):
            sums = map(as_decimal, (each.staked, each.returned))
            voided = each.void.at if hasattr(each, "void") else None
            yield each.played_at, each.id, each.table, each.number, *sums, _bets(each.bets), voided

    def _slips(self) -> Iterator[Row]:
        """At shared tables, each in its last version."""
        slips = self.within(self.player.slips.select_related("spin"), "placed_at")
        for each in in_batches(slips, by="id"):
            spin, staked = (each.spin.table, each.spin.nonce), as_decimal(each.staked)
            ending = each.status, each.reason
            yield each.placed_at, *spin, each.version, staked, _bets(each.bets), *ending

    def _limits(self) -> Iterator[Row]:
        """From the first change on, because an earlier one may be the limit then in force."""
        for each in Records(self.player, None, self.before).within(
            self.player.limit_changes.all(), "at"
        ):
            amounts = (quantity_cell(each.kind, n) for n in (each.amount, each.cap, each.wanted))
            yield each.at, each.kind, each.period, each.event, *amounts

    def _breaks(self) -> Iterator[Row]:
        for stretch in stretches_of(self.player):
            taken, ends_at = stretch.taken, stretch.ends_at
            began_later = self.before and taken.started_at >= self.before
            ended_earlier = self.since and ends_at and ends_at <= self.since
            if not began_later and not ended_earlier:
                by = "staff" if taken.actor_id else "player"
                yield taken.started_at, taken.kind, taken.until, ends_at, by

    def _refusals(self) -> Iterator[Row]:
        for each in in_batches(self.within(self.player.attempts.all(), "at"), by="id"):
            amount = None if each.amount is None else as_decimal(each.amount)
            yield each.at, each.purpose, each.code, amount, each.message

    def _sessions(self) -> Iterator[Row]:
        for each in self.within(self.player.play_sessions.all(), "started_at"):
            sums = map(as_decimal, (each.staked, each.returned))
            yield each.started_at, each.last_spin_at, each.length // MINUTE, each.spins, *sums

    def _checks(self) -> Iterator[Row]:
        for each in self.within(self.player.reality_checks.all(), "answered_at"):
            sums = map(as_decimal, (each.staked, each.returned))
            yield each.due_at, each.answered_at, each.minutes_played, *sums

    def _acceptances(self) -> Iterable[Row]:
        """From the first on, because an earlier one may be that of the terms then in force."""
        accepted = Records(self.player, None, self.before).within(
            self.player.acceptances.all(), "at"
        )
        return accepted.values_list("at", "terms__version", "language")

    def _notices(self) -> Iterator[Row]:
        for each in self.within(self.player.notices.all(), "created_at"):
            with in_english():
                message = each.message
            yield each.created_at, each.kind, message, each.dismissed_at


def _bets(bets: list[dict[str, Any]]) -> str:
    return "; ".join(f"{as_decimal(bet['stake'])} on {bet['spot']}" for bet in bets)


def own_data(player: Player) -> Iterator[Member]:
    declined = DeclinedOffer.objects.filter(player=player).first()
    account = {
        "id": player.public_id,
        "email": player.email,
        "first_name": player.first_name,
        "last_name": player.last_name,
        "date_of_birth": player.date_of_birth,
        "joined_at": player.date_joined.isoformat(),
        "reality_check_minutes": Standing.objects.get(player=player).check_minutes,
        "declined_a_deposit_limit_at": declined and declined.at.isoformat(),
    }
    yield "account.json", [json.dumps(account, indent=2, default=str), "\n"]
    yield from Records(player).files()
    checks = player.checks.order_by("pk").values_list("at", "kind", "result", "expires_at")
    yield _csv("checks", "time kind result expires", checks)
    if settings.CASHIER == "bank":
        given = player.payout_accounts.order_by("pk")
        rows = ((each.given_at, each.holder, each.account, each.bank_code) for each in given)
        yield _csv("payout-accounts", "time holder account bank_code", rows)
    yield export.FILE_NAME, export.history(player)


def quantity_cell(kind: str, amount: int | None) -> object:
    """What a limit of this kind counts, for a spreadsheet: money in decimals, or minutes."""
    return amount if amount is None or kind == Limit.Kind.TIME else as_decimal(amount)


def _csv(name: str, header: str, rows: Iterable[Row]) -> Member:
    """Its first column is the time of each row."""
    columns = header.split()
    return f"{name}.csv", csv_lines(columns, rows, time=columns[0])
