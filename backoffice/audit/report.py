from dataclasses import dataclass, field


@dataclass(frozen=True)
class Fault:
    record: str
    problem: str

    def __str__(self) -> str:
        return f"{self.record}: {self.problem}"


@dataclass
class Report:
    players: int = 0
    transfers: int = 0
    receipts: int = 0
    faults: list[Fault] = field(default_factory=list)
    unsound: set[int] = field(default_factory=set)
    """The ids of the players in whose records there is a fault."""
