"""The staff's work that has a due date. To add a kind of it, add to `sources.SOURCES`."""

from backoffice.due.listing import Due, due_for
from backoffice.due.source import Item, Source
from backoffice.due.sources import SOURCES

__all__ = ["SOURCES", "Due", "Item", "Source", "due_for"]
