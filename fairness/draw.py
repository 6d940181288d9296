"""From a server seed, a client seed and a nonce to a pocket."""

import hashlib
import hmac

POCKETS = 37
CHAIN_LENGTH = 10_000
LARGEST_NONCE = 2**53 - 1  # the largest whole number that JavaScript holds exactly


def commitment(server_seed: str, *, times: int = 1) -> str:
    """The seed's hash or, in a chain, what that many hashes lead to."""
    for _ in range(times):
        server_seed = hashlib.sha256(server_seed.encode()).hexdigest()
    return server_seed


def draw_bytes(server_seed: str, client_seed: str, nonce: int) -> bytes:
    # The key is the seed's text, not the bytes that its hex spells: outside verifiers expect that.
    return hmac.digest(server_seed.encode(), f"{client_seed}:{nonce}:0".encode(), "sha256")


def draw_float(server_seed: str, client_seed: str, nonce: int) -> float:
    """For people to compare with other verifiers. The draw itself stays in integers."""
    return _first_word(server_seed, client_seed, nonce) / 2**32


def draw(server_seed: str, client_seed: str, nonce: int) -> int:
    return _first_word(server_seed, client_seed, nonce) * POCKETS >> 32


def _first_word(server_seed: str, client_seed: str, nonce: int) -> int:
    return int.from_bytes(draw_bytes(server_seed, client_seed, nonce)[:4], "big")
