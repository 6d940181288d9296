"""What players call the tables. A round records only its table's slug, which never changes."""

from typing import Any

from django.dispatch import Signal

__all__ = ["table_names", "table_names_wanted"]

table_names_wanted = Signal()
"""A page names tables. A game's receiver returns its tables' names by slug, for the reader."""


def table_names() -> dict[str, str]:
    answers: list[tuple[Any, Any]] = table_names_wanted.send(None)
    return {slug: name for _, names in answers for slug, name in names.items()}
