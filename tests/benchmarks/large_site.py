"""A site with many players and rounds, for the desk's benchmark.

Playing so many rounds would take hours, so their rows are written directly. The books add up and
no limit is passed; signatures, which no page reads, are filler of the right size.
"""

import random
import uuid
from collections import defaultdict
from datetime import timedelta

from django.db import connection, transaction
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
from wallet.ledger import Move, Wallet, next_transfer, wallet_after
from wallet.models import Account, Payment, Transfer

DAYS, SESSION, STAKE = 365, 20, dollars(5)
TABLES = [("european", "none")] * 2 + [("french", "en_prison"), ("partage", "la_partage")]
BETS = [{"spot": spot, "stake": 100} for spot in ("17-20", "dozen-2", "black")]
LIMITS = [
    (2, "deposit", "month", dollars(100_000)),
    (5, "loss", "week", dollars(50_000)),
    (10, "time", "day", 600),
]
"""One player in so many has each."""


def history(player, rounds, chance, days=DAYS):
    """The rows of a player's sessions, spread over the days, by model."""
    rows, wallet, now = defaultdict(list), Wallet(player), timezone.now()
    pair_id = player.seed_pairs.values_list("pk", flat=True).get()
    slots = chance.sample(range(2, days * 48), rounds // SESSION)

    def move(kind, source, target, amount, at):
        nonlocal wallet
        transfer = next_transfer(wallet, Move(kind, source, target, amount), reference="", now=at)
        rows[Transfer].append(transfer)
        wallet = wallet_after(transfer, player)

    for start in sorted(now - timedelta(minutes=30 * slot) for slot in slots):
        (table, zero_rule), key = chance.choice(TABLES), uuid.uuid4().hex
        paid = {"kind": "deposit", "status": "completed", "created_at": start, "settled_at": start}
        rows[Payment].append(
            Payment(player=player, amount=SESSION * STAKE, key=key, reference=key[:16], **paid)
        )
        move("deposit", Account.CASHIER, Account.PLAYER, SESSION * STAKE, start)
        before = wallet.total_returned
        for n in range(1, SESSION + 1):
            at, returned = start + timedelta(seconds=30 * n), chance.choice((0, 0, 200, 1750))
            move("stake", Account.PLAYER, Account.TABLE, STAKE, at)
            move("house", Account.TABLE, Account.HOUSE, STAKE - returned, at)
            if returned:
                move("return", Account.TABLE, Account.PLAYER, returned, at)
            nonce = len(rows[Round])
            receipt = Receipt(player=player, number=nonce + 2, type="round", payload="x" * 800)
            rows[Receipt].append(receipt)
            rows[Round].append(
                Round(
                    player=player,
                    key=f"{key}{n}",
                    played_at=at,
                    game="roulette",
                    table=table,
                    zero_rule=zero_rule,
                    pair_id=pair_id,
                    nonce=nonce,
                    number=1,
                    bets=BETS + [{"spot": str(n), "stake": 100} for n in chance.sample(NUMBERS, 2)],
                    prisoners=[],
                    staked=STAKE,
                    returned=returned,
                    balance=wallet.balance,
                )
            )
        earlier = {f"earlier_in_{period}": 0 for period in ("day", "week", "month")}
        rows[PlaySession].append(
            PlaySession(
                player=player,
                started_at=start,
                last_spin_at=at,
                spins=SESSION,
                staked=SESSION * STAKE,
                returned=wallet.total_returned - before,
                check_minutes=30,
                check_from=start,
                check_due_at=start + timedelta(minutes=30),
                is_wrapped_up=True,
                **earlier,
            )
        )
    return rows


def store(rows):
    for model in (Payment, Transfer, Receipt, Round, PlaySession):
        if model is Round:
            for round, receipt in zip(rows[Round], rows[Receipt], strict=True):
                round.receipt_id = receipt.pk
        for first in range(0, len(rows[model]), 100):
            insert(rows[model][first : first + 100])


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
    for n in numbers:
        with transaction.atomic():
            born = timezone.localdate() - timedelta(days=chance.randint(7000, 25_000))
            joined = timezone.now() - timedelta(days=days * n / players)
            added.append(player := make_player(date_of_birth=born, date_joined=joined))
            store(history(player, SESSION * (each + (n <= extra) if n else heavy), chance, days))
            protect(player, n, chance)
        if n and n % 1000 == 0:
            print(f"{n:,} players…", flush=True)
    Player.objects.update(has_news=False)  # as the sweep for markers would have by now
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum would have
    return added[0]


def note_yesterdays_audit():
    """The record of one that passed, as old as a nightly one gets. Filler cannot be audited."""
    then = timezone.now() - timedelta(days=1)
    AuditRun.objects.create(started_at=then, finished_at=then, unsound=[])
