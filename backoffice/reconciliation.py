"""Do the books add up? Balances, transfers, rounds and payments are each summed on their own."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from fractions import Fraction

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery, Sum

from backoffice.one_moment import one_moment
from casino.days import start_of
from casino.models import Player
from casino.money import Cents
from fairness.models import Round, Void
from roulette.rules.edge import return_to_player
from roulette.rules.settlement import ZeroRule
from roulette.rules.spots import SPOTS
from wallet.models import APART_FROM_PLAY, Account, Payment, Transfer
from wallet.payments import total_of
from wallet.statement import CORRECTIONS

Kind = Transfer.Kind
Holdings = dict[int, Cents]
"""By player."""

_WALLETS = {
    "balance": Sum("balance_after", default=0),
    "on_table": Sum("on_table_after", default=0),
    "staked": Sum("total_staked", default=0),
    "returned": Sum("total_returned", default=0),
}


@dataclass(frozen=True)
class Check:
    """One sum, worked out in two ways that have to agree."""

    name: str
    expected: Cents
    found: Cents

    @property
    def difference(self) -> Cents:
        return self.found - self.expected


@dataclass(frozen=True)
class TableReturn:
    table: str
    rounds: int
    staked: Cents
    returned: Cents
    expected: Fraction

    @property
    def actual_percent(self) -> float | None:
        return 100 * self.returned / self.staked if self.staked else None

    @property
    def expected_percent(self) -> float | None:
        return float(100 * self.expected / self.staked) if self.staked else None


class Flows:
    """The main sums of what each kind of transfer did to the balances, without their signs."""

    changes: Counter[str]

    @property
    def deposits(self) -> Cents:
        return self.changes[Kind.DEPOSIT]

    @property
    def withdrawals(self) -> Cents:
        return -self.changes[Kind.WITHDRAWAL]

    @property
    def stakes(self) -> Cents:
        return -self.changes[Kind.STAKE]

    @property
    def returns(self) -> Cents:
        return self.changes[Kind.RETURN]


@dataclass(frozen=True, kw_only=True)
class Reconciliation(Flows):
    opening: Cents
    closing: Cents
    changes: Counter[str]
    """What each kind of transfer did to the balances, with its sign."""
    on_tables_opening: Cents
    on_tables_closing: Cents
    checks: list[Check]
    unbalanced: list[int]
    """The players whose own wallets do not add up, even if their errors cancel out."""
    pending: dict[str, dict[str, int]]
    shortfall: Cents
    active_players: int

    @property
    def corrections(self) -> Cents:
        return sum(self.changes[kind] for kind in CORRECTIONS)

    @property
    def expected_closing(self) -> Cents:
        return self.opening + self.changes.total()

    @property
    def is_sound(self) -> bool:
        return not self.unbalanced and not any(check.difference for check in self.checks)


def moments_of(day: date) -> tuple[datetime, datetime]:
    return start_of(day), start_of(day + timedelta(days=1))


def reconcile(since: datetime, before: datetime) -> Reconciliation:
    with one_moment():
        books = _reconcile(since, before, Player.objects.all())
        return replace(books, pending=pending_at(before))


def adds_up(since: datetime, before: datetime) -> bool:
    """Whether `reconcile` is sound. It reads only the wallets that moved: the rest cancel out."""
    with one_moment():
        return _reconcile(since, before, _movers(since, before)).is_sound


def _movers(since: datetime, before: datetime) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=_transfers(since, before).values("player"))


def _reconcile(since: datetime, before: datetime, players: QuerySet[Player]) -> Reconciliation:
    """All but the payments that were waiting. Call it in `one_moment`."""
    closing, tables_closing = _holdings(before, players)
    moved, moved_on_tables, changes = movements(_transfers(since, before))
    opening, tables_opening = _holdings(since, _movers(since, before))
    for player in closing.keys() - moved.keys():  # a wallet that did not move is read once
        opening[player], tables_opening[player] = closing[player], tables_closing[player]
    rounds = _rounds(since, before).aggregate(
        staked=Sum("staked", default=0), returned=Sum("returned", default=0)
    )
    paid = _paid(since, before)
    voids = Void.objects.filter(at__gte=since, at__lt=before).aggregate(
        moved=Sum("amount", default=0), shortfall=Sum("shortfall", default=0)
    )
    opened, closed = sum(opening.values()), sum(closing.values())
    lay, lies = sum(tables_opening.values()), sum(tables_closing.values())
    return Reconciliation(
        opening=opened,
        closing=closed,
        changes=changes,
        on_tables_opening=lay,
        on_tables_closing=lies,
        checks=[
            Check("Closing balances, against the transfers", opened + changes.total(), closed),
            Check("Money on tables, against the transfers", lay + moved_on_tables.total(), lies),
            Check("Deposits, against the payments", paid["deposits"], changes[Kind.DEPOSIT]),
            Check("Withdrawals, against the payments", paid["out"], -changes[Kind.WITHDRAWAL]),
            Check("Stakes, against the rounds", rounds["staked"], -changes[Kind.STAKE]),
            Check("Returns, against the rounds", rounds["returned"], changes[Kind.RETURN]),
            Check("Voids, against the voided rounds", voids["moved"], changes[Kind.VOID]),
        ],
        unbalanced=[
            player
            for player in closing
            if opening.get(player, 0) + moved[player] != closing[player]
            or tables_opening.get(player, 0) + moved_on_tables[player] != tables_closing[player]
        ],
        pending={},
        shortfall=voids["shortfall"],
        active_players=len(moved),
    )


def totals_between(since: datetime, before: datetime) -> Reconciliation:
    """The figures of `reconcile` for any length of time, without reading a round or its transfers.

    Stakes and returns are the wallets' running totals, so they are not checked against the rounds.
    """
    with one_moment():
        first = wallets_at(since, Player.objects.all())
        last = last_transfers(before, Player.objects.all()).aggregate(
            **_WALLETS, active=Count("pk", filter=Q(created_at__gte=since))
        )
        changes = changes_by_kind(_transfers(since, before).filter(APART_FROM_PLAY))
        pending = pending_at(before)
        voids = Void.objects.filter(at__gte=since, at__lt=before)
        shortfall = voids.aggregate(sum=Sum("shortfall", default=0))["sum"]
    changes[Kind.STAKE] = first["staked"] - last["staked"]
    changes[Kind.RETURN] = last["returned"] - first["returned"]
    opened, closed = first["balance"], last["balance"]
    return Reconciliation(
        opening=opened,
        closing=closed,
        changes=changes,
        on_tables_opening=first["on_table"],
        on_tables_closing=last["on_table"],
        checks=[Check("Closing balances, against the transfers", opened + changes.total(), closed)],
        unbalanced=[],
        pending=pending,
        shortfall=shortfall,
        active_players=last["active"],
    )


def active_between(since: datetime, before: datetime) -> QuerySet[Player]:
    """The players whose money moved."""
    return Player.objects.filter(Exists(_transfers(since, before).filter(player=OuterRef("pk"))))


def table_returns(since: datetime, before: datetime) -> list[TableReturn]:
    """What each table paid, beside what the bets placed on it pay on average."""
    rounds = _rounds(since, before)
    stakes: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    # Without a zero rule every spot has the same edge, so only the other tables' bets are read.
    varied = rounds.exclude(zero_rule=ZeroRule.NONE).values_list("table", "zero_rule", "bets")
    for table, zero_rule, bets in varied.iterator():
        for bet in bets:
            stakes[table][bet["spot"], zero_rule] += bet["stake"]
    sums = rounds.values_list("table").annotate(Count("pk"), Sum("staked"), Sum("returned"))
    return [
        TableReturn(table, count, staked, returned, _expected(stakes.get(table), staked))
        for table, count, staked, returned in sums.order_by("table")
    ]


def _expected(stakes: Counter[tuple[str, str]] | None, staked: Cents) -> Fraction:
    on_spots = stakes or {("0", ZeroRule.NONE.value): staked}
    return sum(
        (
            stake * return_to_player(SPOTS[spot], ZeroRule(zero_rule))
            for (spot, zero_rule), stake in on_spots.items()
        ),
        Fraction(),
    )


def _rounds(since: datetime, before: datetime) -> QuerySet[Round]:
    return Round.objects.filter(played_at__gte=since, played_at__lt=before)


def _transfers(since: datetime, before: datetime) -> QuerySet[Transfer]:
    return Transfer.objects.filter(created_at__gte=since, created_at__lt=before)


def last_transfers(moment: datetime, players: QuerySet[Player]) -> QuerySet[Transfer]:
    """Each player's last before the moment, which is their wallet as it stood."""
    earlier = Transfer.objects.filter(player=OuterRef("pk"), created_at__lt=moment)
    last = Subquery(earlier.order_by("-created_at", "-number").values("pk")[:1])
    # Without `distinct`, PostgreSQL looks each one up twice.
    return Transfer.objects.filter(pk__in=players.annotate(last=last).values("last").distinct())


def wallets_at(moment: datetime, players: QuerySet[Player]) -> dict[str, Cents]:
    """The sums of their wallets at the moment."""
    return last_transfers(moment, players).aggregate(**_WALLETS)


def _holdings(moment: datetime, players: QuerySet[Player]) -> tuple[Holdings, Holdings]:
    """Balances, and money on tables, as each wallet's last transfer by then has them."""
    latest = last_transfers(moment, players)
    rows = list(latest.values_list("player", "balance_after", "on_table_after"))
    return {row[0]: row[1] for row in rows}, {row[0]: row[2] for row in rows}


def movements(transfers: QuerySet[Transfer]) -> tuple[Counter[int], Counter[int], Counter[str]]:
    """The change of each player's balance, of their money on tables, and of balances by kind."""
    balances, tables, kinds = Counter[int](), Counter[int](), Counter[str]()
    # With the player first, SQLite would walk the whole of its index by player to spare a sort.
    sums = transfers.values_list("kind", "source", "target", "player").annotate(Sum("amount"))
    for kind, source, target, player, amount in sums:
        change = amount * Account.PLAYER.direction(source, target)
        balances[player] += change
        kinds[kind] += change
        tables[player] += amount * Account.TABLE.direction(source, target)
    return balances, tables, kinds


def changes_by_kind(transfers: QuerySet[Transfer]) -> Counter[str]:
    """The last part of `movements` alone, which needs no sum for each player."""
    kinds = Counter[str]()
    sums = transfers.values_list("kind", "source", "target").annotate(Sum("amount"))
    for kind, source, target, amount in sums:
        kinds[kind] += amount * Account.PLAYER.direction(source, target)
    return kinds


def _paid(since: datetime, before: datetime) -> dict[str, Cents]:
    """A deposit reaches the ledger when it is confirmed, and a withdrawal when it is asked for."""
    # Filtered in the sum, or SQLite would read every completed payment by the index of statuses.
    credited = Q(kind=Payment.Kind.DEPOSIT, status=Payment.Status.COMPLETED)
    settled = Payment.objects.filter(settled_at__gte=since, settled_at__lt=before)
    asked = Q(kind=Payment.Kind.WITHDRAWAL, created_at__gte=since, created_at__lt=before)
    by_status = Payment.objects.filter(status__in=Payment.Status.values)  # for its index
    return {
        "deposits": settled.aggregate(sum=Sum("amount", filter=credited, default=0))["sum"],
        "out": total_of(by_status.filter(asked)),
    }


def pending_at(moment: datetime) -> dict[str, dict[str, int]]:
    """The count and the amount of the payments that were waiting, by kind."""
    unsettled = Q(settled_at__isnull=True) | Q(settled_at__gte=moment)
    waiting = Payment.objects.filter(unsettled, created_at__lt=moment)
    sums = waiting.values_list("kind").annotate(Count("pk"), Sum("amount"))
    found = {kind: {"count": count, "amount": amount} for kind, count, amount in sums}
    return {kind: found.get(kind, {"count": 0, "amount": 0}) for kind in Payment.Kind.values}
