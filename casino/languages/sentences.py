"""Text that keeps its facts, so that it can be stored and worded again for another reader.

Each app words what it stores in its module `sentences`:

    @sentence
    def time_out_begun(*, until: datetime) -> str:
        return _("Your time-out has begun, and lasts until %(until)s.") % {"until": when(until)}

Stored rows name the function and its arguments, so neither may be renamed, and a new argument needs
a default. An argument is a fact and never worded text: JSON, a time, a date, a length of time, or
another sentence.
"""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import wraps
from typing import Any, ParamSpec

from django.utils.dateparse import parse_duration
from django.utils.duration import duration_iso_string

__all__ = ["Facts", "Sentence", "from_facts", "sentence", "worded"]

Facts = dict[str, Any]
P = ParamSpec("P")

_wordings: dict[str, Callable[..., "Sentence"]] = {}
_READERS: dict[str, Callable[[Any], object]] = {
    "time": datetime.fromisoformat,
    "date": date.fromisoformat,
    "length": parse_duration,
    "sentence": lambda facts: from_facts(facts),
    "object": lambda pairs: {name: _read(value) for name, value in pairs.items()},
}


class Sentence(str):
    """Text in the language that was active when it was made."""

    facts: Facts
    """The wording's name and its values, as JSON."""


def sentence(wording: Callable[P, str]) -> Callable[P, Sentence]:
    """Make the function, whose arguments must be keyword-only, give a `Sentence`."""
    name = f"{wording.__module__.partition('.')[0]}.{wording.__name__}"
    if name in _wordings:
        raise ValueError(f"There are two sentences named {name}.")

    @wraps(wording)
    def say(*arguments: P.args, **values: P.kwargs) -> Sentence:
        if arguments:
            raise TypeError(f"{name} takes its values by name.")
        said = Sentence(wording(*arguments, **values))
        said.facts = {"kind": name, "values": {key: _write(each) for key, each in values.items()}}
        return said

    _wordings[name] = say
    return say


def from_facts(facts: Facts) -> Sentence:
    """The sentence in the active language."""
    values = {name: _read(value) for name, value in facts["values"].items()}
    return _wordings[facts["kind"]](**values)


def worded(text: object) -> str:
    """A sentence or a lazy translation in the active language, and any other text as it is."""
    return from_facts(text.facts) if isinstance(text, Sentence) else str(text)


def _write(value: object) -> object:
    match value:
        case Sentence():
            return {"sentence": value.facts}
        case datetime():
            return {"time": value.isoformat()}
        case date():
            return {"date": value.isoformat()}
        case timedelta():
            return {"length": duration_iso_string(value)}
        case dict():
            return {"object": {name: _write(each) for name, each in value.items()}}
        case list() | tuple():
            return list(map(_write, value))
        case None | int() | float() | str():
            return value
    raise TypeError(f"A sentence cannot keep a {type(value).__name__}.")


def _read(value: Any) -> object:
    if isinstance(value, dict):
        [(kind, written)] = value.items()
        return _READERS[kind](written)
    return list(map(_read, value)) if isinstance(value, list) else value
