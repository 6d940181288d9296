# ruff: noqa: N999 (the file's name is the command's)
import json
from collections import Counter
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from casino import startup
from wallet.bank import importing
from wallet.bank.amounts import format_amount
from wallet.bank.formats import LARGEST, Layout, NeedsLayout, Statement, Unreadable
from wallet.bank.uploads import statements_of
from wallet.bank.verdicts import Outcome
from wallet.models import CsvLayout, LineDecision

UNREADABLE = 2


class Command(startup.SiteCommand):
    help = "Import a bank statement (camt, MT940 or CSV). Exit 2 if it cannot be read."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--layout",
            metavar="FILE",
            help="for a CSV: a JSON file of its layout, or the name of one saved on the desk",
        )
        parser.add_argument("--dry-run", action="store_true", help="only say what would happen")
        parser.add_argument("--json", action="store_true", help="print each line's outcome as JSON")

    def handle(self, *, file: Path, dry_run: bool, **options: Any) -> None:
        if settings.CASHIER != "bank":
            raise CommandError(
                "This site has play money, and so no bank statements.", returncode=UNREADABLE
            )
        try:
            layout = _layout_from(options["layout"]) if options["layout"] else None
            content = _read(file)
            statements = statements_of(content, layout)
        except Unreadable as error:
            hint = " Use --layout." if isinstance(error, NeedsLayout) else ""
            raise CommandError(" ".join(f"{error}{hint}".split()), returncode=UNREADABLE) from None
        if dry_run:
            results = importing.preview(statements, layout)
        else:
            upload = importing.new_import(name=file.name, content=content, actor=None)
            with startup.in_use():
                results = importing.import_statements(upload, statements, layout) or []
        if options["json"]:
            self.stdout.write(json.dumps({"lines": [_as_json(each) for each in results]}))
        else:
            self.report(results, dry_run=dry_run)
        self.warn(statements, self.stderr if options["json"] else self.stdout)

    def report(self, results: list[importing.Result], *, dry_run: bool) -> None:
        for each in results:
            line, reason = each.line, each.verdict and each.verdict.reason
            why = f" ({LineDecision.Reason(reason).label.lower()})" if reason else ""
            amount = format_amount(line.amount, line.currency)
            self.stdout.write(
                f"{line.booked} {amount:>16}  {each.references:<14}  {each.outcome}{why}"
            )
        counts = Counter(each.outcome for each in results)
        self.stdout.write(", ".join(f"{counts[each]:,} {each}" for each in Outcome) + ".")
        if dry_run:
            self.stdout.write("This was a dry run: nothing has changed.")

    def warn(self, statements: list[Statement], output: Any) -> None:
        for number, statement in enumerate(statements, 1):
            if off := statement.unexplained:
                output.write(
                    f"Statement {number} does not add up: its closing balance is "
                    f"{format_amount(abs(off), statement.currency)} "
                    f"{'above' if off > 0 else 'below'} what its lines give."
                )


def _as_json(result: importing.Result) -> dict[str, object]:
    line = result.line
    return {
        "amount": line.amount,
        "currency": line.currency,
        "booked": line.booked.isoformat(),
        "outcome": result.outcome,
    }


def _layout_from(given: str) -> Layout:
    try:
        content = _read(Path(given))
    except Unreadable:
        if not (given.isprintable() and (saved := CsvLayout.objects.filter(name=given).first())):
            raise
        return Layout(**saved.layout)
    return Layout.from_json(content)


def _read(path: Path) -> bytes:
    """One byte past the limit is enough to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST + 1)
    except OSError as error:
        raise Unreadable(f"{path} cannot be read: {error.strerror}.") from None
