"""The public keys that receipts are checked against."""

import hashlib
from base64 import b64decode
from collections.abc import Iterable, Mapping

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from fairness.verifier.fields import Fields
from fairness.verifier.report import Faulty, Kind


def read_key(text: str) -> Ed25519PublicKey:
    """Read 32 raw bytes in base64, or raise `ValueError`."""
    return Ed25519PublicKey.from_public_bytes(b64decode(text.strip(), validate=True))


def fingerprint(key: Ed25519PublicKey) -> str:
    return hashlib.sha256(key.public_bytes_raw()).hexdigest()


class Keyring:
    """The site's published keys, or else the one key that the player pinned."""

    def __init__(
        self, published: Iterable[Mapping[str, str]], pinned: Ed25519PublicKey | None = None
    ) -> None:
        self._published = {key["id"]: read_key(key["public_key"]) for key in published}
        self._pinned = pinned
        self._used: dict[str, Ed25519PublicKey] = {}

    @property
    def fingerprints(self) -> list[str]:
        """Of every key that a signature was checked against."""
        return list(dict.fromkeys(map(fingerprint, self._used.values())))

    def check(self, receipt: Fields) -> None:
        key_id = receipt.text("key_id")
        key = self._pinned or self._published.get(key_id)
        if key is None:
            raise Faulty(Kind.SIGNATURE, "It is signed with a key that is not listed.")
        self._used[key_id] = key
        try:
            signature = b64decode(receipt.text("signature"), validate=True)
            key.verify(signature, receipt.text("payload").encode())
        except (InvalidSignature, ValueError):
            raise Faulty(
                Kind.SIGNATURE,
                "Its signature does not match: it was changed after it was signed, "
                "or was signed with another key.",
            ) from None
