"""Making a chain of server seeds, and reading a seed from it."""

import secrets
from datetime import datetime

from django.db.models import QuerySet

from casino import keys
from casino.sql import first_record
from fairness import signing, sql
from fairness.draw import CHAIN_LENGTH, commitment
from fairness.models import SeedChain

__all__ = ["end", "facts_of", "new_chain", "next_chain", "secret_of", "upcoming"]


def new_chain(table: str, now: datetime, *, announcement: str | None = None) -> SeedChain:
    """Commit to the table's next chain. It must have none."""
    last_seed = secrets.token_hex(32)
    chain = SeedChain(
        table=table,
        anchor=commitment(last_seed, times=CHAIN_LENGTH),
        length=CHAIN_LENGTH,
        sealed_last_seed=keys.encrypt(last_seed, purpose="seeds"),
        announcement=announcement,
        created_at=now,
    )
    chain.statement = signing.public_statement("chain", at=now, **facts_of(chain))
    chain.save()
    return chain


def facts_of(chain: SeedChain) -> dict[str, object]:
    """What a chain's statement says of it."""
    return {name: getattr(chain, name) for name in ("table", "anchor", "length", "announcement")}


def next_chain(table: str) -> QuerySet[SeedChain]:
    """The one chain that is public and not yet in play."""
    return SeedChain.objects.filter(table=table, started_at=None, ended_at=None)


def upcoming(table: str) -> SeedChain | None:
    """The row of `next_chain`."""
    return first_record(SeedChain, sql.NEXT_CHAIN, table)


def secret_of(chain: SeedChain, nonce: int) -> str:
    """The server seed of a spin. Only ending that spin, and the audit, may ask."""
    last_seed = keys.decrypt(chain.sealed_last_seed, purpose="seeds")
    return commitment(last_seed, times=chain.length - 1 - nonce)


def end(chains: QuerySet[SeedChain], now: datetime) -> None:
    """Take chains out of use, and forget the seeds that they have not revealed."""
    chains.update(ended_at=now, sealed_last_seed="")
