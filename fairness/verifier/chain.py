"""Each receipt names the one before it, and the head names the last."""

import hashlib

from fairness.verifier.fields import Fields
from fairness.verifier.reading import VERSION
from fairness.verifier.report import Faulty, Kind


class Chain:
    def __init__(self) -> None:
        self._player: str | None = None
        self._last: str | None = None
        self._broken = False

    def skip(self) -> None:
        """Pass over a receipt that is already faulty, so that the next is not blamed for it."""
        self._broken = True

    def follow(self, text: str, payload: Fields) -> None:
        expected, was_broken = self._last, self._broken
        self._last, self._broken = hashlib.sha256(text.encode()).hexdigest(), False
        self._check_envelope(payload)
        if payload.optional_text("previous") != expected and not was_broken:
            raise Faulty(
                Kind.CHAIN,
                "It does not follow the receipt before it: one was left out, moved or replaced.",
            )

    def end(self, head: Fields, count: int) -> None:
        if head.text("type") != "head":
            raise Faulty(Kind.HEAD, "A receipt stands in the head's place.")
        self._check_envelope(head)
        if (signed := head.integer("count")) != count:
            raise Faulty(
                Kind.HEAD,
                f"The site signed for {signed} receipts, and the file has {count}: "
                + ("it was cut short." if count < signed else "some were added."),
            )
        if head.optional_text("last") != self._last and not self._broken:
            raise Faulty(Kind.HEAD, "The last receipt is not the one that the site signed for.")

    def _check_envelope(self, payload: Fields) -> None:
        if payload.integer("version") != VERSION:
            raise Faulty(Kind.MALFORMED, f"Its version is not {VERSION}.")
        player = payload.text("player")
        if self._player is None:
            self._player = player
        if player != self._player:
            raise Faulty(Kind.CHAIN, "It belongs to another player.")
