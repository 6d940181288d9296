"""What a check of one player's history found."""

from dataclasses import dataclass, field
from enum import StrEnum


class Kind(StrEnum):
    """The sorts of fault. The JavaScript verifier uses the same names."""

    MALFORMED = "malformed"
    SIGNATURE = "signature"
    CHAIN = "chain"
    HEAD = "head"
    COMMITMENT = "commitment"
    NEXT_SEED = "next_seed"
    SEEDS = "seeds"
    NONCE = "nonce"
    NUMBER = "number"
    PAYOUT = "payout"
    PRISONER = "prisoner"
    VOID = "void"
    ANCHOR = "anchor"


@dataclass(frozen=True, slots=True)
class Place:
    """Where something stands in a history."""

    position: int
    """Counted from 1. The head stands one past the last receipt."""
    type: str = ""
    round: str | None = None

    def __str__(self) -> str:
        if self.type == "head":
            return "The head"
        if self.round is not None:
            of = "" if self.type in ("round", "shared_round") else f"{self.type} of "
            return f"Receipt {self.position} ({of}round {self.round})"
        return f"Receipt {self.position}" + (f" ({self.type})" if self.type else "")


@dataclass(frozen=True, slots=True)
class Fault:
    place: Place
    kind: Kind
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


@dataclass(frozen=True, slots=True)
class Intervention:
    """A refund, void or retirement: no fault, but the site's own doing, so it is always shown."""

    place: Place
    at: str
    message: str

    def __str__(self) -> str:
        return f"{self.place}, {self.at}: {self.message}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    receipts: int
    rounds: int
    verified: int
    """Rounds without a fault, whose number was drawn again from the revealed seed."""
    secret: int
    """Rounds without a fault so far, whose seed is not revealed yet."""
    faults: list[Fault]
    """In the history's order."""
    interventions: list[Intervention]
    fingerprints: list[str]
    dropped: list[Intervention] = field(default_factory=list)
    """Slips that a shared table did not play, with what they would have returned."""


class Faulty(Exception):
    """Raised by a check of one receipt. The caller knows which."""

    def __init__(self, kind: Kind, message: str) -> None:
        super().__init__(message)
        self.kind = kind
        self.message = message
