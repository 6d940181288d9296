from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from backoffice.audit import Report
from backoffice.audit.run import run_and_record
from backoffice.models import AuditRun
from casino.startup import SiteCommand


class Command(SiteCommand):
    help = "Recheck every chain, balance, draw, payout, limit and break. Exit 1 if any is faulty."

    def handle(self, **_: Any) -> None:
        report = run_and_record(AuditRun(started_at=timezone.now()), self.show_progress)
        for fault in report.faults:
            self.stdout.write(str(fault))
        self.stdout.write(f"Checked {_counts(report)}.")
        if report.faults:
            raise CommandError(f"Faults found: {len(report.faults):,}.")
        self.stdout.write("No faults.")

    def show_progress(self, report: Report) -> None:
        if self.stderr.isatty():
            self.stderr.write(_counts(report), style_func=str, ending="\r")


def _counts(report: Report) -> str:
    return (
        f"{report.players:,} players, {report.transfers:,} transfers, {report.receipts:,} receipts"
    )
