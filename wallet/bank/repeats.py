"""Telling the lines that an earlier import had from new transfers that look like them.

Banks' own ids are missing or repeat, and equal transfers on one day are real. So lines are grouped
by amount, currency, day and references, and each stored line accounts for one line of the file.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import timedelta
from functools import cache
from typing import Any

from wallet.bank.arrivals import Arrival
from wallet.bank.likeness import may_be_one_account, share_a_word
from wallet.models import BankLine, BankStatement

__all__ = ["number_new_lines"]

_AT_ONCE = 500
_NEIGHBOURS = timedelta(days=7)


def number_new_lines(
    statements: list[tuple[BankStatement, list[Arrival]]], layout: dict[str, Any] | None
) -> None:
    """Give a number to each line that is new. `layout` is the file's, if it is a CSV."""
    groups = defaultdict(list)
    for arrival in _without_repeated_statements(statements):
        groups[arrival.key].append(arrival)
    keys, apart = list(groups), cache(lambda key: _apart_from(records[key]))
    records = {record.key: record for record, _ in statements}
    for start in range(0, len(keys), _AT_ONCE):
        some = keys[start : start + _AT_ONCE]
        stored = defaultdict(list)
        lines = BankLine.objects.filter(key__in=some).order_by("number")
        for line in lines.select_related("details").prefetch_related("statement", "upload"):
            stored[line.key].append(line)
        for key in some:
            new = groups[key]
            if stored[key]:
                elsewhere = set.intersection(*(apart(each.statement.key) for each in new))
                earlier = [each for each in stored[key] if each.statement_id not in elsewhere]
                new = _unaccounted_for(new, earlier, layout)
            for number, arrival in enumerate(new, len(stored[key]) + 1):
                arrival.number = number


def _without_repeated_statements(
    statements: list[tuple[BankStatement, list[Arrival]]],
) -> Iterator[Arrival]:
    """A file that was joined from several may hold one statement twice, balances and all."""
    seen = set()
    for record, arrivals in statements:
        if record.key not in seen or record.unexplained is None:
            yield from arrivals
        seen.add(record.key)


def _unaccounted_for(
    arrivals: list[Arrival], stored: list[BankLine], layout: dict[str, Any] | None
) -> list[Arrival]:
    """First pair those that are worded alike, and then those that another format may have had."""
    spare = Counter(line.wording for line in stored)
    rest = [arrival for arrival in arrivals if not _take(spare, arrival.wording)]
    form = arrivals[0].statement.format, layout
    others = [
        line
        for line in stored
        if _take(spare, line.wording) and (line.statement.format, line.upload.layout) != form
    ]
    new = []
    for arrival in rest:
        place = next((n for n, line in enumerate(others) if _may_be(line, arrival)), None)
        if place is None:
            new.append(arrival)
        else:
            del others[place]
    return new


def _take(spare: Counter[str], wording: str) -> bool:
    spare[wording] -= 1
    return spare[wording] >= 0


def _may_be(stored: BankLine, arrival: Arrival) -> bool:
    """Formats keep different details, so only those that both have can tell two lines apart."""
    details, line = stored.details, arrival.line
    if details.sealed_account and line.account:
        return may_be_one_account(details.account, line.account)
    if details.name and line.name:
        return share_a_word(line.name, details.name) or details.name == line.name
    if arrival.named or not (details.sealed_text and line.message):
        return True
    return share_a_word(f"{line.name} {line.message}", f"{details.name} {details.text}")


def _apart_from(statement: BankStatement) -> set[int]:
    """The stored statements that its balances show to come wholly before or after it.

    That tells a second transfer on one day from the first, when each came in a file of its own.
    """
    first, last = statement.first_day, statement.last_day
    if statement.unexplained != 0 or not (first and last):
        return set()
    near = BankStatement.objects.filter(
        account_fingerprint=statement.account_fingerprint,
        currency=statement.currency,
        unexplained=0,
        last_day__range=(first - min(_NEIGHBOURS, first - first.min), last.max),
        first_day__lte=last,
    ).exclude(key=statement.key)
    ends = list(near.values_list("pk", "opening", "closing"))
    if any(
        opening == statement.opening or closing == statement.closing for _, opening, closing in ends
    ):
        return set()  # they overlap, or the balance came round again: it proves nothing
    backwards = [(pk, closing, opening) for pk, opening, closing in ends]
    return _chain(statement.closing, ends) | _chain(statement.opening, backwards)


def _chain(balance: int | None, steps: list[tuple[int, int | None, int | None]]) -> set[int]:
    """The statements that follow on from a balance, each given as its id, start and end."""
    reached, found = {balance}, set[int]()
    while more := [(pk, end) for pk, start, end in steps if start in reached and pk not in found]:
        found |= {pk for pk, _ in more}
        reached |= {end for _, end in more}
    return found
