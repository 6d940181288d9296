"""How an amount looks as a stack of chips."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.utils.formats import number_format

# Casinos' usual colours, each from the least amount that takes it.
_TONES = (
    (50_000, "purple"),
    (10_000, "black"),
    (5_000, "orange"),
    (2_500, "green"),
    (1_000, "blue"),
    (500, "red"),
    (100, "white"),
    (50, "pink"),
    (0, "grey"),
)
_TALLEST = 4


@dataclass(frozen=True, slots=True)
class Stack:
    amount: int
    tone: str
    height: int

    @property
    def face(self) -> str:
        """The exact total, with no currency sign: a chip has no room for one."""
        return number_format(Decimal(self.amount) / 100, 2 if self.amount % 100 else 0)


def stack(amount: int, chips: Sequence[int] = ()) -> Stack:
    """The amount in the colour of the largest of the table's chips that it holds."""
    largest = max((chip for chip in chips if chip <= amount), default=amount) or 1
    tone = next(tone for least, tone in _TONES if largest >= least)
    return Stack(amount, tone, min(-(-amount // largest), _TALLEST))
