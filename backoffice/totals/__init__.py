"""The figures that a regulator asks for. Each is worked out from the rows that it links to."""

from backoffice.totals.figure import Figure, Value
from backoffice.totals.figures import RELEASED, find, money_rows, sections

__all__ = ["RELEASED", "Figure", "Value", "find", "money_rows", "sections"]
