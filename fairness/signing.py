"""The site's Ed25519 signature."""

import base64
import hashlib
import json
from datetime import UTC, datetime
from functools import cache
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from casino import keys
from casino.models import Player

VERSION = 1


def statement(type: str, *, player: Player, at: datetime, **facts: Any) -> dict[str, str]:
    """Sign what the site says about a player: `{payload, signature, key_id}`."""
    return _signed(type, player=str(player.public_id), at=time_of(at), **facts)


def public_statement(type: str, *, at: datetime, **facts: Any) -> dict[str, str]:
    """Sign what the site says to everyone."""
    return _signed(type, at=time_of(at), **facts)


def time_of(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def sign(payload: str) -> dict[str, str]:
    private, public = _key_pair(keys.key("receipts"))
    signature = base64.b64encode(private.sign(payload.encode())).decode()
    return {"payload": payload, "signature": signature, "key_id": public["id"]}


def public_keys() -> list[dict[str, str]]:
    return [dict(_key_pair(keys.key("receipts"))[1])]


def _signed(type: str, **facts: Any) -> dict[str, str]:
    return sign(json.dumps({"version": VERSION, "type": type, **facts}, separators=(",", ":")))


@cache
def _key_pair(secret: bytes) -> tuple[Ed25519PrivateKey, dict[str, str]]:
    private = Ed25519PrivateKey.from_private_bytes(secret)
    raw = private.public_key().public_bytes_raw()
    return private, {
        "id": hashlib.sha256(raw).hexdigest()[:16],
        "public_key": base64.b64encode(raw).decode(),
    }
