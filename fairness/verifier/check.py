"""Checks one player's receipts, oldest first, and goes on after a fault to find the others."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from fairness.verifier.anchors import Anchors
from fairness.verifier.chain import Chain
from fairness.verifier.draws import Draws
from fairness.verifier.fields import Fields
from fairness.verifier.keys import Keyring
from fairness.verifier.report import Fault, Faulty, Intervention, Kind, Place, Report

_ROUND_FIELD = {"round": "id", "shared_round": "id", "void": "round"}


class Payouts(Protocol):
    """A game's check of the money. Each method raises `Faulty`."""

    def round(self, payload: Fields) -> None: ...
    def refund(self, payload: Fields) -> None: ...
    def void(self, payload: Fields) -> None: ...
    def would_return(self, slip: Fields, number: int | None) -> int | None: ...


class HistoryCheck:
    def __init__(self, keyring: Keyring, payouts: Payouts) -> None:
        self._keyring = keyring
        self._payouts = payouts
        self._chain = Chain()
        self._draws = Draws()
        self._anchors = Anchors(keyring)
        self._shared: list[int] = []
        self._dropped: list[Intervention] = []
        self._receipts = 0
        self._rounds = 0
        self._faults: list[Fault] = []
        self._interventions: list[Intervention] = []

    def add_chain(self, chain: object) -> None:
        """Take a shared table's chain, before the receipts that name it."""
        self._anchors.add(Fields(chain))

    def add(self, receipt: object) -> Fields | None:
        """Check the next `{payload, signature, key_id}`. Gives its payload, if that can be read."""
        self._receipts += 1
        place = Place(self._receipts)
        try:
            signed = Fields(receipt)
            text = signed.text("payload")
            payload = Fields.parse(text)
            type = payload.text("type")
            round = payload.text(_ROUND_FIELD[type]) if type in _ROUND_FIELD else None
        except Faulty as faulty:
            self._faults.append(Fault(place, faulty.kind, faulty.message))
            self._chain.skip()
            return None
        place = Place(self._receipts, type, round)
        known = len(self._faults)
        with self._blaming(place):
            self._keyring.check(signed)
        forged = len(self._faults) > known
        with self._blaming(place):
            self._chain.follow(text, payload)
        if forged:
            self._chain.skip()
        with self._blaming(place):
            self._check_content(place, payload)
        return payload

    def add_head(self, head: object) -> None:
        """Check that the receipts so far are all that the site signed for."""
        with self._blaming(Place(self._receipts + 1, "head")):
            if not head:
                raise Faulty(Kind.HEAD, "It is missing, so the file may have been cut short.")
            signed = Fields(head)
            self._keyring.check(signed)
            self._chain.end(Fields.parse(signed.text("payload")), self._receipts)

    def add_active_seed(self, server_seed: str) -> None:
        """For the site's own audit: draw the last rounds again, though their seed is secret."""
        self._faults += self._draws.reveal(Place(self._receipts), server_seed)

    def report(self) -> Report:
        faulty = {fault.place.position for fault in self._faults}
        return Report(
            receipts=self._receipts,
            rounds=self._rounds,
            verified=len({*self._draws.redrawn, *self._shared} - faulty),
            secret=len(set(self._draws.waiting) - faulty),
            faults=sorted(self._faults, key=lambda fault: fault.place.position),
            interventions=self._interventions,
            fingerprints=self._keyring.fingerprints,
            dropped=self._dropped,
        )

    def _check_content(self, place: Place, payload: Fields) -> None:
        match place.type:
            case "round":
                self._rounds += 1
                self._faults += self._draws.play(place, payload)
                self._payouts.round(payload)
            case "shared_round":
                self._rounds += 1
                self._shared.append(place.position)
                with self._blaming(place):
                    self._anchors.follow(payload)
                self._payouts.round(payload)
            case "dropped_slip":
                self._list_dropped(place, payload)
            case "rotation":
                self._faults += self._draws.change_seeds(place, payload)
            case "retirement":
                self._note(place, payload, "The site replaced both server seeds.")
                self._faults += self._draws.change_seeds(place, payload)
            case "refund":
                given = sum(each.integer("stake") for each in payload.objects("prisoners"))
                reason = payload.text("reason").replace("_", " ")
                self._note(place, payload, f"{amount(given)} was refunded ({reason}).")
                self._payouts.refund(payload)
            case "void":
                moved, shortfall = payload.integer("amount"), payload.integer("shortfall")
                way = "taken back" if moved < 0 else "given back"
                short = f", with a shortfall of {amount(shortfall)}" if shortfall else ""
                self._note(place, payload, f"{amount(abs(moved))} was {way}{short}.")
                self._payouts.void(payload)
            case _:
                raise Faulty(Kind.MALFORMED, "No receipt has this type.")

    def _list_dropped(self, place: Place, payload: Fields) -> None:
        reason = payload.text("reason")
        number = self._anchors.follow(payload, may_be_secret=reason == "seeds_retired")
        due = self._payouts.would_return(payload, number)
        message = (
            f"A slip of {amount(payload.integer('staked'))} was dropped "
            f"({reason.replace('_', ' ')}). "
        ) + (
            "Its seed was never revealed."
            if due is None
            else f"On {number} it would have returned {amount(due)}."
        )
        self._dropped.append(Intervention(place, payload.text("at"), message))

    def _note(self, place: Place, payload: Fields, message: str) -> None:
        self._interventions.append(Intervention(place, payload.text("at"), message))

    @contextmanager
    def _blaming(self, place: Place) -> Iterator[None]:
        try:
            yield
        except Faulty as faulty:
            self._faults.append(Fault(place, faulty.kind, faulty.message))


def amount(cents: int) -> str:
    """Receipts name no currency, so neither does a verifier: 1234 is "12.34"."""
    units, rest = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{units}.{rest:02}"
