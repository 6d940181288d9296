import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from fairness.draw import POCKETS, draw
from fairness.progress import progress_on
from fairness.randomness import CONFIDENCE, FEWEST_DRAWS, examine


class Command(BaseCommand):
    help = "Draw numbers as the tables do, and test them for randomness, once."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--draws", type=int, default=10_000_000, help="default: 10 million")
        parser.add_argument("--server-seed", help="to repeat a run; by default a new one")
        parser.add_argument("--client-seed", default="rngtest")

    def handle(self, *, draws: int, server_seed: str | None, client_seed: str, **_: Any) -> None:
        if draws < FEWEST_DRAWS:
            raise CommandError(f"The tests need --draws of {FEWEST_DRAWS} or more.")
        server_seed = server_seed or secrets.token_hex(32)
        if not (server_seed + client_seed).isprintable():
            raise CommandError("A seed may hold only printable characters.")
        write = self.stdout.write
        write(f"Server seed  {server_seed}\nClient seed  {client_seed}")
        write(f"Nonces       0 to {draws - 1:,}\n")
        self.stdout.flush()

        numbers, show = bytearray(), progress_on(self.stderr, draws, "draws")
        for nonce in range(draws):
            numbers.append(draw(server_seed, client_seed, nonce))
            show(nonce + 1)

        write(f"\nPocket counts (a fair wheel averages {draws / POCKETS:,.1f})")
        for first in range(0, POCKETS, 5):
            pockets = range(POCKETS)[first : first + 5]
            write(
                "".join(f"{pocket:>4}: {numbers.count(pocket):<10,}" for pocket in pockets).rstrip()
            )

        findings = examine(bytes(numbers))
        write(f"\n{'Test':<20}{'Statistic':>14}{'p-value':>10}  At {CONFIDENCE:.0%}")
        for each in findings:
            verdict = "pass" if each.passes else "FAIL"
            write(f"{each.test:<20}{each.statistic:>14.6f}{each.p_value:>10.4f}  {verdict}")
        passed = sum(each.passes for each in findings)
        write(
            f"\n{passed} of {len(findings)} tests passed on {draws:,} draws. "
            f"A fair wheel fails each of them in {1 - CONFIDENCE:.0%} of runs."
        )
