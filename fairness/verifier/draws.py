"""Follows the seeds through a history, and draws each round again once its seed is revealed."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from fairness.draw import commitment, draw
from fairness.verifier.fields import Fields
from fairness.verifier.report import Fault, Kind, Place


@dataclass(frozen=True, slots=True)
class _Claim:
    place: Place
    nonce: int
    number: int


@dataclass(slots=True)
class _Pair:
    server_seed_hash: str
    client_seed: str
    next_server_seed_hash: str
    nonce: int = 0
    claims: list[_Claim] = field(default_factory=list)


class Draws:
    def __init__(self) -> None:
        self.redrawn: list[int] = []
        """The positions of the rounds that were drawn again."""
        self._pair: _Pair | None = None
        self._used_hashes: set[str] = set()

    @property
    def waiting(self) -> list[int]:
        """The positions of the rounds whose seed is still secret."""
        return [claim.place.position for claim in self._pair.claims] if self._pair else []

    def change_seeds(self, place: Place, payload: Fields) -> Iterator[Fault]:
        old = self._pair
        new = _Pair(
            payload.text("server_seed_hash"),
            payload.text("client_seed"),
            payload.text("next_server_seed_hash"),
        )
        yield from self.reveal(place, payload.optional_text("revealed_server_seed"))
        if old and place.type == "rotation" and new.server_seed_hash != old.next_server_seed_hash:
            yield Fault(
                place,
                Kind.NEXT_SEED,
                f"The next server seed was swapped: the site had committed to "
                f"{old.next_server_seed_hash}, and made {new.server_seed_hash} active.",
            )
        elif new.server_seed_hash in self._used_hashes:
            yield Fault(place, Kind.NEXT_SEED, "It makes a server seed active for a second time.")
        self._used_hashes.add(new.server_seed_hash)
        self._pair = new

    def reveal(self, place: Place, server_seed: str | None) -> Iterator[Fault]:
        if (pair := self._pair) is None:
            if server_seed is not None:
                yield Fault(place, Kind.COMMITMENT, "It reveals a seed that had no commitment.")
            return
        claims, pair.claims = pair.claims, []
        if server_seed is None or commitment(server_seed) != pair.server_seed_hash:
            unproved = (
                f" No round on it is proved, from round {claims[0].place.round} on."
                if claims
                else ""
            )
            yield Fault(
                place,
                Kind.COMMITMENT,
                f"The revealed seed does not match its commitment {pair.server_seed_hash}."
                + unproved,
            )
            return
        for claim in claims:
            self.redrawn.append(claim.place.position)
            if (number := draw(server_seed, pair.client_seed, claim.nonce)) != claim.number:
                yield Fault(
                    claim.place,
                    Kind.NUMBER,
                    f"Its number is {claim.number}, but its seeds give {number}.",
                )

    def play(self, place: Place, payload: Fields) -> Iterator[Fault]:
        claim = _Claim(place, payload.integer("nonce"), payload.integer("number"))
        pair = self._pair
        if pair is None or payload.text("server_seed_hash") != pair.server_seed_hash:
            yield Fault(place, Kind.SEEDS, "Its server seed is not the active one.")
            return
        expected, pair.nonce = pair.nonce, claim.nonce + 1
        if claim.nonce != expected:
            what = "skipped, or a round left out" if claim.nonce > expected else "repeated"
            yield Fault(
                place,
                Kind.NONCE,
                f"Its nonce is {claim.nonce}, not {expected}: a nonce was {what}.",
            )
        if payload.text("client_seed") != pair.client_seed:
            yield Fault(place, Kind.SEEDS, "Its client seed is not the one set at the rotation.")
            return
        pair.claims.append(claim)
