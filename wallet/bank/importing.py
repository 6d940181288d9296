"""Importing a statement's file, and saying beforehand what that would do.

A line, its decision and the money that it moves are one transaction. So an import that is killed
leaves whole lines, and importing the file again finishes it.
"""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.db import connection, transaction
from django.utils import timezone

from casino import audit_log, startup
from casino.lock import time_for
from casino.models import Player
from casino.sql import insert
from wallet import pending
from wallet.bank import secrecy
from wallet.bank.arrivals import Arrival, arrivals_in
from wallet.bank.formats import Layout, Line, Statement
from wallet.bank.references import Named
from wallet.bank.repeats import number_new_lines
from wallet.bank.settling import follow_up, held_for_a_line, hold_all, settle
from wallet.bank.verdicts import Outcome, Verdict, judge
from wallet.models import (
    BankLine,
    BankReturn,
    BankStatement,
    LineDecision,
    LineDetails,
    Payment,
    StatementImport,
    WaitingFile,
)

__all__ = ["Result", "import_statements", "new_import", "preview"]

Kind = LineDecision.Kind

_LINES_AT_ONCE = 200
_PAYMENTS_AT_ONCE = 30
"""Each commit waits for the disk. But players wait for it, and PostgreSQL is slow with over 64
savepoints in a transaction."""
_WORK, _PAUSE = 0.4, 0.11
"""Seconds, on SQLite. Its waiting writers try again every 0.1 s, so each finds the pause."""


@dataclass(frozen=True, slots=True)
class Result:
    line: Line
    references: str
    verdict: Verdict | None
    """None for a line that an earlier import had."""

    @property
    def outcome(self) -> Outcome:
        if self.verdict is None:
            return Outcome.DUPLICATE
        if self.verdict.kind == Kind.LINKED:  # a deposit's money is in the books already
            return Outcome.DUPLICATE if self.line.amount > 0 else Outcome.PAID
        return Outcome(self.verdict.kind)


def new_import(*, name: str, content: bytes, actor: Player | None) -> StatementImport:
    """Unsaved."""
    return StatementImport(
        name=secrecy.hide_numbers(name.encode(errors="replace").decode())[-200:],
        digest=secrecy.digest_of_file(content),
        actor=actor,
        created_at=timezone.now(),
    )


def preview(statements: list[Statement], layout: Layout | None) -> list[Result]:
    """What importing would do now, in the file's order. It writes nothing, and takes no lock."""
    found = arrivals_in(statements)
    number_new_lines(found, _layout_used(statements, layout))
    taken, results = set[str](), []
    for arrival in (each for _, arrivals in found for each in arrivals):
        verdict = None
        if arrival.number:
            verdict = judge(
                arrival.line,
                arrival.named,
                is_taken=arrival.references in taken,
                settle=partial(_rehearse, amount=arrival.line.amount),
            )
            if verdict.kind != Kind.REVIEW:
                taken.add(arrival.references)
        results.append(Result(arrival.line, arrival.references, verdict))
    return results


def import_statements(
    upload: StatementImport, statements: list[Statement], layout: Layout | None
) -> list[Result] | None:
    """Record and settle the new lines. Gives None if this upload has been imported meanwhile.

    Imports take turns, since each must see all that the one before it stored.
    """
    with startup.one_at_a_time("import"):
        if StatementImport.objects.filter(pk=upload.pk, finished_at__isnull=False).exists():
            upload.refresh_from_db()
            return None
        found = arrivals_in(statements)
        upload.layout = _layout_used(statements, layout)
        number_new_lines(found, upload.layout)
        _begin(upload, [record for record, _ in found])
        arrivals = [each for _, of_statement in found for each in of_statement]
        verdicts: dict[Arrival, Verdict] = {}
        rested_at = time.monotonic()
        for run in _runs([each for each in arrivals if each.number]):
            verdicts |= _record(upload, run)
            if connection.vendor == "sqlite" and time.monotonic() - rested_at > _WORK:
                time.sleep(_PAUSE)
                rested_at = time.monotonic()
        results = [Result(each.line, each.references, verdicts.get(each)) for each in arrivals]
        _finish(upload, results)
        return results


def _layout_used(statements: list[Statement], layout: Layout | None) -> dict[str, object] | None:
    return layout.as_json() if layout and statements[0].format == "csv" else None


def _rehearse(target: Named, *, amount: int) -> None:
    if isinstance(target, Payment) and target.kind == Payment.Kind.DEPOSIT:
        pending.check_deposit(target, received=amount, now=time_for(target.player))


def _begin(upload: StatementImport, statements: list[BankStatement]) -> None:
    upload.started_at = timezone.now()
    upload.save()
    for statement in statements:
        statement.upload = upload
        statement.pk = (
            BankStatement.objects.filter(key=statement.key).values_list("pk", flat=True).first()
        )
        if not statement.pk:
            statement.save()


def _runs(arrivals: list[Arrival]) -> Iterator[list[Arrival]]:
    """The lines in their order, as many at a time as one short transaction can take."""
    run: list[Arrival] = []
    payments = 0
    for arrival in arrivals:
        run.append(arrival)
        payments += bool(arrival.named)
        if len(run) == _LINES_AT_ONCE or payments == _PAYMENTS_AT_ONCE:
            yield run
            run, payments = [], 0
    if run:
        yield run


@transaction.atomic
def _record(upload: StatementImport, run: list[Arrival]) -> dict[Arrival, Verdict]:
    hold_all([arrival.named[0] for arrival in run if len(arrival.named) == 1])
    lines = [_line_of(arrival, upload) for arrival in run]
    insert(lines)
    insert([_details_of(arrival.line, line) for arrival, line in zip(run, lines, strict=True)])
    verdicts, plain = {}, []
    for arrival, line in zip(run, lines, strict=True):
        decide = partial(
            judge,
            arrival.line,
            arrival.named,
            is_taken=False,
            settle=partial(settle, amount=line.amount),
        )
        if len(arrival.named) == 1:
            with held_for_a_line(arrival.named[0]) as now:
                verdicts[arrival] = decide()
                decision = _decision(line, verdicts[arrival], arrival.named[0], now)
                insert([decision])
                follow_up(decision)
        else:
            verdicts[arrival] = decide()
            plain.append(_decision(line, verdicts[arrival], None, timezone.now()))
    insert(plain)
    return verdicts


def _line_of(arrival: Arrival, upload: StatementImport) -> BankLine:
    line = arrival.line
    return BankLine(
        upload=upload,
        statement_id=arrival.statement.pk,
        amount=line.amount,
        currency=line.currency,
        booked=line.booked,
        is_reversal=line.is_reversal,
        references=arrival.references,
        key=arrival.key,
        number=arrival.number or 0,
        wording=arrival.wording,
    )


def _details_of(line: Line, record: BankLine) -> LineDetails:
    details = LineDetails(
        line_id=record.pk,
        name=secrecy.hide_numbers(line.name),
        sealed_text=secrecy.seal(line.text),
    )
    details.account = line.account
    return details


def _decision(
    line: BankLine, verdict: Verdict, target: Named | None, now: datetime
) -> LineDecision:
    return LineDecision(
        line=line,
        number=1,
        kind=verdict.kind,
        reason=verdict.reason,
        payment=target if isinstance(target, Payment) else None,
        bank_return=target if isinstance(target, BankReturn) else None,
        actor_id=line.upload.actor_id,
        at=now,
    )


@transaction.atomic
def _finish(upload: StatementImport, results: list[Result]) -> None:
    upload.outcomes = dict(Counter(result.outcome.value for result in results))
    upload.line_count = upload.lines.count()
    upload.finished_at = timezone.now()
    upload.save()
    WaitingFile.objects.filter(upload=upload).delete()
    audit_log.record(
        actor=upload.actor, action="statement_imported", target=upload, after=upload.outcomes
    )
