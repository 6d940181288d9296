"""Fixing a chain's client seed, once its anchor is public: by the first slip, or by staff."""

import secrets

from django.db import transaction
from django.utils import timezone

from casino import audit_log
from casino.models import Player
from casino.refusals import Invalid, Refusal
from fairness.models import SeedChain
from fairness.seeds import clean_client_seed
from fairness.shared import chains, spins

__all__ = ["FIRST_SLIP_PATTERN", "ChainRefused", "announce", "enter", "fix_by_first_slip"]

Chooser = SeedChain.Chooser

FIRST_SLIP_PATTERN = r"^[0-9a-fA-F]{16,64}$"
LONGEST_ANNOUNCEMENT = 200


class ChainRefused(Refusal):
    """For the desk: the table's chains are not in a state that allows this."""

    code = "not_possible"


def fix_by_first_slip(chain: SeedChain, offered: str | None) -> None:
    """Take the slip's seed, or make one, unless a slip that raced this one was first.

    The caller holds the chain's open spin.
    """
    SeedChain.objects.filter(pk=chain.pk, client_seed=None).update(
        client_seed=offered or secrets.token_hex(16),
        client_seed_by=Chooser.PLAYER if offered else Chooser.SITE,
    )
    chain.refresh_from_db(fields=["client_seed", "client_seed_by"])


def announce(
    *, actor: Player | None, table: str, announcement: str, at_once: bool = False
) -> SeedChain:
    """Make the table's next chain one whose client seed is a public value that is still to come.

    `at_once` ends the chain in play for it, if no countdown runs. An announcement is never
    replaced, since staff could then try one value after another.
    """
    announcement = " ".join(announcement.split())
    if not 1 <= len(announcement) <= LONGEST_ANNOUNCEMENT or not announcement.isprintable():
        raise Invalid(
            f"Describe the value in 1 to {LONGEST_ANNOUNCEMENT} printable characters.",
            field="announcement",
        )
    with transaction.atomic():
        spin, now = spins.lock_open_spin(table), timezone.now()
        if chains.next_chain(table).exclude(announcement=None).exists():
            raise ChainRefused("The next chain has an announcement already.")
        if at_once and spin.chain.awaits_staff:
            raise ChainRefused("Enter the value that the chain in play is waiting for.")
        if at_once and spin.closes_at:
            raise ChainRefused("A spin is under way. Pause the table, and let it finish.")
        chains.end(chains.next_chain(table), now)
        chain = chains.new_chain(table, now, announcement=announcement)
        if at_once:
            spins.cancel(spin, reveal=True)
        after = {"anchor": chain.anchor, "announcement": announcement, "at_once": at_once}
        audit_log.record(actor=actor, action="chain_announced", target=table, after=after)
        return SeedChain.objects.get(pk=chain.pk)


def enter(*, actor: Player | None, chain: SeedChain, client_seed: str) -> None:
    """Enter the value that was announced for a chain. It can never be changed."""
    client_seed = clean_client_seed(client_seed)
    waiting = SeedChain.objects.filter(pk=chain.pk, client_seed=None, ended_at=None)
    with transaction.atomic():
        if not waiting.exclude(announcement=None).update(
            client_seed=client_seed, client_seed_by=Chooser.STAFF
        ):
            raise ChainRefused("This chain is not waiting for a value.")
        after = {"anchor": chain.anchor, "client_seed": client_seed}
        audit_log.record(actor=actor, action="client_seed_entered", target=chain.table, after=after)
    chain.refresh_from_db()
