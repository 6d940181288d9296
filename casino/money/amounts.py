"""What an amount is, in no language."""

from decimal import Decimal
from typing import TypeAlias

Cents: TypeAlias = int

UNIT: Cents = 100
MAX_AMOUNT: Cents = 10**12


def as_decimal(cents: Cents) -> Decimal:
    return Decimal(cents).scaleb(-2)
