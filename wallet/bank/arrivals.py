"""A file's lines, ready to be compared with those that are stored."""

from dataclasses import dataclass
from datetime import date

from wallet.bank import secrecy
from wallet.bank.formats import Line, Statement
from wallet.bank.references import Named, look_up, references_in
from wallet.models import BankStatement

__all__ = ["Arrival", "arrivals_in", "line_key"]


@dataclass(eq=False, slots=True)
class Arrival:
    """`key`, `wording` and `number` are those of `BankLine`."""

    line: Line
    statement: BankStatement
    """Unsaved, until the import saves it or finds it."""
    named: list[Named]
    key: str
    wording: str
    number: int | None = None
    """Set by `repeats.number_new_lines`, unless an earlier import had this line."""

    @property
    def references(self) -> str:
        return " ".join(each.reference for each in self.named)


def line_key(*, amount: int, currency: str, booked: date, references: str) -> str:
    return secrecy.digest("line", amount, currency, booked.isoformat(), references)


def arrivals_in(statements: list[Statement]) -> list[tuple[BankStatement, list[Arrival]]]:
    quoted = {
        line: set(references_in(f"{line.text} {line.name}"))
        for statement in statements
        for line in statement.lines
    }
    ours = look_up(each for found in quoted.values() for each in found)
    named = {
        line: [ours[each] for each in sorted(found) if each in ours]
        for line, found in quoted.items()
    }
    return [_of_statement(statement, named) for statement in statements]


def _of_statement(
    statement: Statement, named: dict[Line, list[Named]]
) -> tuple[BankStatement, list[Arrival]]:
    record = _record_of(statement)
    arrivals = []
    for line in statement.lines:
        references = " ".join(each.reference for each in named[line])
        key = line_key(
            amount=line.amount, currency=line.currency, booked=line.booked, references=references
        )
        details = map(secrecy.compact, (statement.account, line.message, line.name, line.account))
        arrivals.append(Arrival(line, record, named[line], key, secrecy.digest(*details)))
    record.key = secrecy.digest(
        "statement",
        (record.format, record.account_fingerprint, record.currency),
        (str(record.first_day), record.opening, str(record.last_day), record.closing),
        sorted(each.key + each.wording for each in arrivals),
    )
    return record, arrivals


def _record_of(statement: Statement) -> BankStatement:
    opening, closing = statement.opening, statement.closing
    days = [line.booked for line in statement.lines]
    days = days or [balance.day for balance in (opening, closing) if balance]
    record = BankStatement(
        format=statement.format,
        currency=statement.currency[:3],
        first_day=opening.day if opening else min(days, default=None),
        last_day=closing.day if closing else max(days, default=None),
        opening=opening.amount if opening else None,
        closing=closing.amount if closing else None,
        unexplained=statement.unexplained,
        line_count=len(statement.lines),
    )
    record.account = statement.account
    return record
