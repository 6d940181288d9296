"""What the database holds afterwards, read with plain SQL and none of the site's code."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from types import SimpleNamespace

from tests.support.sites import query

_COLUMNS = {
    "rounds": {
        "table": "fairness_round t LEFT JOIN fairness_seedpair s ON s.id = t.pair_id "
        "LEFT JOIN fairness_sharedspin b ON b.id = t.spin_id",
        "id": "CAST(t.id AS text)",
        "at": "t.played_at",
        "seed_hash": "coalesce(s.server_seed_hash, b.server_seed_hash)",
        "slip_version": "t.slip_version",
        **{name: f"t.{name}" for name in ("key", "nonce", "number", "staked", "returned")},
    },
    "payments": {
        "table": "wallet_payment t",
        "id": "CAST(t.id AS text)",
        "at": "t.created_at",
        **{name: f"t.{name}" for name in ("key", "kind", "amount", "status")},
    },
    "transfers": {
        "table": "wallet_transfer t",
        "at": "t.created_at",
        **{name: f"t.{name}" for name in ("number", "kind", "amount", "balance_after")},
    },
    "slips": {
        "table": "fairness_slip t JOIN fairness_sharedspin s ON s.id = t.spin_id "
        "JOIN fairness_seedchain c ON c.id = s.chain_id",
        "at": "t.placed_at",
        "seed_hash": "s.server_seed_hash",
        "server_seed": "s.server_seed",
        "client_seed": "c.client_seed",
        "receipt": "t.receipt_id",
        **{name: f"t.{name}" for name in ("version", "bets", "status")},
    },
    "seeds": {
        "table": "fairness_seedpair t",
        "at": "t.created_at",
        "seed_hash": "t.server_seed_hash",
        "revealed_at": "t.revealed_at",
    },
}


@dataclass
class Records:
    """One player's, oldest first."""

    rounds: list = field(default_factory=list)
    payments: list = field(default_factory=list)
    transfers: list = field(default_factory=list)
    seeds: list = field(default_factory=list)
    slips: list = field(default_factory=list)


def read_records(site):
    everyone = defaultdict(Records)
    for name, columns in _COLUMNS.items():
        fields = {name: sql for name, sql in columns.items() if name != "table"}
        for email, *values in query(
            site,
            f"SELECT p.email, {', '.join(fields.values())} FROM {columns['table']} "
            f"JOIN casino_player p ON p.id = t.player_id ORDER BY {columns['at']}",
        ):
            record = SimpleNamespace(**dict(zip(fields, values, strict=True)))
            if isinstance(record.at, str):  # SQLite's
                record.at = datetime.fromisoformat(record.at).replace(tzinfo=UTC)
            getattr(everyone[email], name).append(record)
    return everyone
