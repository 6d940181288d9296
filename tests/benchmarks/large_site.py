"""A site with many players and rounds, for the desk's benchmark.

Playing so many rounds would take hours, so their rows are written directly. The books add up and
no limit is passed; hashes and signatures, which no page reads, are filler of the right size.
"""

import json
import random
import uuid
from collections import Counter, defaultdict
from datetime import timedelta
from itertools import combinations

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from backoffice.models import AuditRun
from casino.models import Player
from casino.sql import insert
from fairness.models import Receipt, Round
from responsible_gaming.models import (
    Break,
    Case,
    Limit,
    LimitChange,
    Marker,
    PlaySession,
    Standing,
)
from roulette.rules.wheel import NUMBERS
from tests.support.players import dollars, make_player
from wallet.models import Payment, Transfer

DAYS, SESSION, STAKE = 365, 20, dollars(5)
TABLES = [("european", "none")] * 2 + [("french", "en_prison"), ("partage", "la_partage")]
BETS = [{"spot": spot, "stake": 100} for spot in ("17-20", "dozen-2", "black")]
SLIPS = [
    json.dumps(BETS + [{"spot": str(n), "stake": 100} for n in pair])
    for pair in combinations(NUMBERS, 2)
]
LIMITS = [
    (2, "deposit", "month", dollars(100_000)),
    (5, "loss", "week", dollars(50_000)),
    (10, "time", "day", 600),
]
"""One player in so many has each."""

NO_ID = str(uuid.UUID(int=0))
COLUMNS = {
    Transfer: "player_id number kind source target amount reference created_at balance_after "
    "on_table_after total_staked total_returned hash",
    Receipt: "id player_id number type payload signature key_id",
    Round: "id player_id key played_at game table zero_rule pair_id nonce number bets prisoners "
    "staked returned balance receipt_id",
}
"""Of the rows that come in millions. They are tuples, as models would take ten times as long."""


class History:
    """The rows of a player's sessions, by model."""

    def __init__(self, player, chance):
        self.player, self.chance, self.rows = player.pk, chance, defaultdict(list)
        self.pair = player.seed_pairs.values_list("pk", flat=True).get()
        self.last_receipt = Receipt.objects.aggregate(last=Max("pk"))["last"]
        self.accounts, self.moved = Counter(), Counter()

    def add_session(self, start, spins=SESSION):
        table, key, before = self.chance.choice(TABLES), uuid.uuid4().hex, self.moved["return"]
        amount = spins * STAKE
        paid = {"kind": "deposit", "status": "completed", "created_at": start, "settled_at": start}
        self.rows[Payment].append(
            Payment(player_id=self.player, amount=amount, key=key, reference=key[:16], **paid)
        )
        self._move("deposit", "cashier", "player", amount, _stored(start))
        for n in range(1, spins + 1):
            self._add_round(*table, _stored(at := start + timedelta(seconds=30 * n)))
        earlier = {f"earlier_in_{period}": 0 for period in ("day", "week", "month")}
        self.rows[PlaySession].append(
            PlaySession(
                player_id=self.player,
                started_at=start,
                last_spin_at=at,
                spins=spins,
                staked=amount,
                returned=self.moved["return"] - before,
                check_minutes=30,
                check_from=start,
                check_due_at=start + timedelta(minutes=30),
                is_wrapped_up=True,
                **earlier,
            )
        )

    def store(self):
        for model in (Payment, PlaySession):
            for first in range(0, len(self.rows[model]), 100):
                insert(self.rows[model][first : first + 100])
        with connection.cursor() as cursor:
            for model, names in COLUMNS.items():
                _write(cursor, model._meta.db_table, names.split(), self.rows[model])
            for statement in connection.ops.sequence_reset_sql(no_style(), [Receipt]):
                cursor.execute(statement)

    def _add_round(self, table, zero_rule, at):
        returned, nonce = self.chance.choice((0, 0, 200, 1750)), len(self.rows[Round])
        id, receipt = uuid.uuid4().hex, self.last_receipt + nonce + 1
        self._move("stake", "player", "table", STAKE, at)
        ends = ("table", "house") if returned < STAKE else ("house", "table")
        self._move("house", *ends, abs(STAKE - returned), at)
        if returned:
            self._move("return", "table", "player", returned, at)
        signed = ("x" * 800, "x" * 88, "x" * 16)
        self.rows[Receipt].append((receipt, self.player, nonce + 2, "round", *signed))
        played = (id, self.player, id, at, "roulette", table, zero_rule, self.pair, nonce, 1)
        bets, balance = self.chance.choice(SLIPS), self.accounts["player"]
        self.rows[Round].append((*played, bets, "[]", STAKE, returned, balance, receipt))

    def _move(self, kind, source, target, amount, at):
        accounts, moved, transfers = self.accounts, self.moved, self.rows[Transfer]
        accounts[source] -= amount
        accounts[target] += amount
        moved[kind] += amount
        move = (self.player, len(transfers) + 1, kind, source, target, amount, NO_ID, at)
        after = (accounts["player"], accounts["table"], moved["stake"], moved["return"])
        transfers.append((*move, *after, "x" * 64))


def _stored(moment):
    return connection.ops.adapt_datetimefield_value(moment)


def _write(cursor, table, names, rows):
    columns = ", ".join(map(connection.ops.quote_name, names))
    if connection.vendor == "postgresql":
        with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    else:
        marks = ", ".join(["%s"] * len(names))
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", rows)


def add_history(player, sessions, chance, days):
    history, now = History(player, chance), timezone.now()
    for slot in sorted(chance.sample(range(2, days * 48), sessions), reverse=True):
        history.add_session(now - timedelta(minutes=30 * slot))
    history.store()


def protect(player, n, chance):
    """One in ten has a case, and another one in ten is excluded, with their review due."""
    now = timezone.now()
    for one_in, kind, period, amount in LIMITS:
        if n % one_in == 0:
            terms = {"player": player, "kind": kind, "period": period, "amount": amount}
            Limit.objects.create(**terms)
            LimitChange.objects.create(**terms, event="set", at=now - timedelta(days=DAYS))
    if n % 10 == 0:
        case = Case.objects.create(player=player, severity=chance.randint(1, 2), opened_at=now)
        Marker.objects.create(
            case=case, kind="chasing", figures="3 deposits.", raised_at=now, updated_at=now
        )
    if n % 10 == 1:
        Break.objects.create(player=player, kind=Break.Kind.SELF_EXCLUSION, started_at=now)
        Standing.objects.filter(player=player).update(review_due_at=now)


def fill(numbers, *, players, rounds, days=DAYS):
    """Add the players with these numbers to a site that will have so many of each.

    Player 0 has a fiftieth of all rounds. Gives the first that was added.
    """
    chance, sessions, added = random.Random(numbers.start), rounds // SESSION, []
    heavy = sessions // 50
    each, extra = divmod(sessions - heavy, players - 1)
    for first in numbers[::1000]:
        with transaction.atomic():
            for n in range(first, min(first + 1000, numbers.stop)):
                born = timezone.localdate() - timedelta(days=chance.randint(7000, 25_000))
                joined = timezone.now() - timedelta(days=days * n / players)
                added.append(player := make_player(date_of_birth=born, date_joined=joined))
                add_history(player, each + (n <= extra) if n else heavy, chance, days)
                protect(player, n, chance)
        print(f"{n + 1:,} players…", flush=True)
    Player.objects.update(has_news=False)  # as the sweep for markers would have by now
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have
    return added[0]


def note_yesterdays_audit():
    """The record of one that passed, as old as a nightly one gets. Filler cannot be audited."""
    then = timezone.now() - timedelta(days=1)
    AuditRun.objects.create(started_at=then, finished_at=then, unsound=[])
