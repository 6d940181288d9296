"""Follows the seed of each shared round and dropped slip to its chain's signed anchor."""

from dataclasses import dataclass

from fairness.draw import CHAIN_LENGTH, commitment, draw
from fairness.verifier.fields import Fields
from fairness.verifier.keys import Keyring
from fairness.verifier.reading import VERSION
from fairness.verifier.report import Faulty, Kind

__all__ = ["Anchors"]


@dataclass(slots=True)
class _Chain:
    table: str
    client_seed: str | None
    proved_hash: str
    """The `server_seed_hash` of the last spin followed, so that no link is hashed twice."""
    proved_nonce: int = 0
    least_nonce: int = 0


class Anchors:
    def __init__(self, keyring: Keyring) -> None:
        self._keyring = keyring
        self._listed: dict[str, Fields] = {}
        self._chains: dict[str, _Chain] = {}

    def add(self, chain: Fields) -> None:
        """Note a chain of the file. It is checked when a receipt names it."""
        self._listed[chain.text("anchor")] = chain

    def follow(self, payload: Fields, *, may_be_secret: bool = False) -> int | None:
        """Check a receipt's draw, and give its number if its seed is revealed. Raises `Faulty`."""
        chain, nonce = self._chain_of(payload.text("anchor")), payload.integer("nonce")
        if payload.text("table") != chain.table:
            raise Faulty(Kind.ANCHOR, "Its anchor was signed for another table.")
        if not chain.least_nonce <= nonce < CHAIN_LENGTH:
            raise Faulty(
                Kind.NONCE, f"Its nonce of {nonce} is repeated, out of order, or not in a chain."
            )
        chain.least_nonce = nonce + 1

        hash = payload.text("server_seed_hash")
        if commitment(hash, times=nonce - chain.proved_nonce) != chain.proved_hash:
            raise Faulty(Kind.ANCHOR, "Its server seed does not lead to the chain's signed anchor.")
        chain.proved_hash, chain.proved_nonce = hash, nonce
        if (client_seed := payload.text("client_seed")) != chain.client_seed:
            raise Faulty(Kind.SEEDS, "Its client seed is not the chain's.")

        if may_be_secret and payload.optional_text("server_seed") is None:
            return None
        if commitment(seed := payload.text("server_seed")) != hash:
            raise Faulty(Kind.COMMITMENT, f"Its server seed does not match its commitment {hash}.")
        if (number := draw(seed, client_seed, nonce)) != (stated := payload.integer("number")):
            raise Faulty(Kind.NUMBER, f"Its number is {stated}, but its seeds give {number}.")
        return number

    def _chain_of(self, anchor: str) -> _Chain:
        if anchor not in self._chains:
            if anchor not in self._listed:
                raise Faulty(Kind.ANCHOR, "The file has no signed anchor for its chain.")
            try:
                self._chains[anchor] = self._checked(self._listed[anchor])
            except Faulty as faulty:
                problem = f"Its chain's statement is faulty. {faulty.message}"
                raise Faulty(Kind.ANCHOR, problem) from None
        return self._chains[anchor]

    def _checked(self, chain: Fields) -> _Chain:
        signed = chain.part("statement")
        self._keyring.check(signed)
        said = Fields.parse(signed.text("payload"))
        if (said.integer("version"), said.text("type")) != (VERSION, "chain") or any(
            said.optional_text(name) != chain.optional_text(name)
            for name in ("anchor", "announcement")
        ):
            raise Faulty(Kind.ANCHOR, "It is about something else.")
        return _Chain(said.text("table"), chain.optional_text("client_seed"), said.text("anchor"))
