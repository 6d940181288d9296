"""Typed access to JSON that anyone may have written."""

import json
from typing import Any

from fairness.verifier.report import Faulty, Kind

# The largest integer that JavaScript reads exactly: beyond it the verifiers could disagree.
LARGEST_INTEGER = 2**53 - 1


class Fields:
    """A JSON object. Asking for a field that is missing or of another type is a fault."""

    __slots__ = ("_values",)

    def __init__(self, values: object) -> None:
        if not isinstance(values, dict):
            raise Faulty(Kind.MALFORMED, "It has something else where a JSON object belongs.")
        self._values: dict[str, object] = values

    @classmethod
    def parse(cls, payload: str) -> "Fields":
        try:
            return cls(json.loads(payload))
        except (ValueError, RecursionError):
            raise Faulty(Kind.MALFORMED, "Its payload is not JSON.") from None

    def unchecked(self) -> dict[str, Any]:
        return self._values

    def text(self, name: str) -> str:
        value = self._values.get(name)
        if not isinstance(value, str):
            raise _not(name, "text")
        if not value.isascii() and any("\ud800" <= character <= "\udfff" for character in value):
            raise _not(name, "text")
        return value

    def optional_text(self, name: str) -> str | None:
        return None if self._values.get(name) is None else self.text(name)

    def integer(self, name: str) -> int:
        value = self._values.get(name)
        if type(value) is not int or abs(value) > LARGEST_INTEGER:
            raise _not(name, "a whole number")
        return value

    def part(self, name: str) -> "Fields":
        return Fields(self._values.get(name))

    def objects(self, name: str) -> list["Fields"]:
        value = self._values.get(name)
        if not isinstance(value, list):
            raise _not(name, "a list")
        return [Fields(each) for each in value]


def _not(name: str, expected: str) -> Faulty:
    return Faulty(Kind.MALFORMED, f'Its "{name}" is missing or is not {expected}.')
