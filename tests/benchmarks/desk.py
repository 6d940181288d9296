"""How long the desk's pages take on a large site, through a real server.

    python -m tests.benchmarks.desk [--players 10000] [--rounds 1000000]

`TEST_DATABASE=postgres` runs it on PostgreSQL. Playing so many rounds would take hours, so their
rows are written directly. The books add up; hashes and signatures, which no page here reads, are
filler of the right size.
"""

import argparse
import os
import random
import time
import timeit
import uuid
from collections import defaultdict
from contextlib import ExitStack
from datetime import timedelta
from statistics import median

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

# ruff: noqa: E402
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from casino import sweeps
from casino.sql import insert
from fairness.models import Receipt, Round
from responsible_gaming.models import Case, Marker, PlaySession
from tests.support import services
from tests.support.clients import HttpApi
from tests.support.players import dollars, make_player, make_staff
from tests.support.server import Server
from wallet.ledger import Move, Wallet, next_transfer, wallet_after
from wallet.models import Account, Payment, Transfer

DAYS, SESSION, STAKE = 90, 20, dollars(5)
TABLES = [("european", "none")] * 2 + [("french", "en_prison"), ("partage", "la_partage")]
BETS = [{"spot": spot, "stake": 100} for spot in ("17", "17-20", "5", "dozen-2", "black")]


def history(player, rounds, chance):
    """The rows of a player's sessions, spread over the days, by model."""
    rows, wallet, now = defaultdict(list), Wallet(player), timezone.now()
    pair_id = player.seed_pairs.values_list("pk", flat=True).get()
    slots = chance.sample(range(2, DAYS * 48), rounds // SESSION)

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
                    bets=BETS,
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


def fill(players, rounds):
    """The first player, who is returned, has a fiftieth of all rounds. One in ten has a case."""
    chance, sessions = random.Random(1), rounds // SESSION
    heavy = sessions // 50
    each, extra = divmod(sessions - heavy, players - 1)
    for n in range(players):
        with transaction.atomic():
            born = timezone.localdate() - timedelta(days=chance.randint(7000, 25_000))
            player = make_player(date_of_birth=born)
            store(history(player, SESSION * (each + (n <= extra) if n else heavy), chance))
            if n % 10 == 0:
                now = timezone.now()
                case = Case.objects.create(
                    player=player, severity=chance.randint(1, 2), opened_at=now
                )
                Marker.objects.create(
                    case=case, kind="chasing", figures="3 deposits.", raised_at=now, updated_at=now
                )
        if n == 0:
            first = player
        if n % 1000 == 0:
            print(f"{n:,} players…", flush=True)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum would have by now
    return first


def time_idle_sweeps():
    """The first run catches up with the filling. Compare the later ones across `--players`."""
    for name, sweep in sweeps.declared().items():
        if name != "nightly_audit":
            seconds = timeit.repeat(sweep.function, number=1, repeat=7)
            print(f"{f'Idle sweep: {name}':42} {median(seconds[2:]) * 1000:.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=1_000_000)
    chosen = parser.parse_args()
    with ExitStack() as stack:
        if settings.ON_POSTGRES:
            port = settings.DATABASES["default"]["PORT"]
            stack.enter_context(services.Postgres(port, durable=False))
        connection.creation.create_test_db(verbosity=0, serialize=False)
        call_command("migrate", verbosity=0)
        heavy = fill(chosen.players, chosen.rounds)
        http = HttpApi(stack.enter_context(Server("--no-jobs")), make_staff(is_superuser=True)).http
        pages = {
            "Front page": ("/admin/", "Jobs"),
            "Queue of cases": ("/admin/responsible_gaming/case/", "3 deposits."),
            f"File of a player with {heavy.rounds.count():,} rounds": (
                f"/admin/casino/player/{heavy.pk}/",
                "Timeline",
            ),
            "A day's reconciliation": ("/admin/reconciliation/", "add up to the cent"),
            "Search for a name": (f"/admin/casino/player/?q={heavy.last_name}", heavy.email),
            "List of rounds": ("/admin/fairness/round/", "Settled"),
        }
        print(f"{connection.display_name}, {Round.objects.count():,} rounds")
        for name, (path, proof) in pages.items():
            seconds = []
            for _ in range(6):
                started = time.perf_counter()
                assert proof in http.get(path).text, path
                seconds.append(time.perf_counter() - started)
            print(f"{name:42} first {seconds[0]:.2f} s, then {median(seconds[1:]):.2f} s")
        time_idle_sweeps()
        connection.close()


if __name__ == "__main__":
    main()
