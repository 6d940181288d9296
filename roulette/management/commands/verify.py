from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

from django.core.management.base import BaseCommand

from fairness.progress import progress_on
from fairness.verifier.keys import read_key
from fairness.verifier.reading import Unreadable, read_history
from fairness.verifier.report import Report
from roulette.verifier.history import check_history

FAULTY, UNREADABLE = 1, 2
_MOST_FAULTS_LISTED = 20


class Command(BaseCommand):
    help = "Check an exported history. Exits with 0 if sound, 1 if faulty and 2 if unreadable."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--key", help="the site's public key, in base64: no other then counts")

    def handle(self, *, file: Path, key: str | None, **_: Any) -> None:
        try:
            pinned = None if key is None else read_key(key)
        except ValueError:
            self._give_up("--key is not a public key: it takes 32 bytes in base64 (44 characters).")
        try:
            history = read_history(file.read_bytes())
        except OSError as error:
            self._give_up(f"Cannot read {file}: {error.strerror}.")
        except Unreadable as error:
            self._give_up(str(error))

        show = progress_on(self.stderr, len(history.receipts), "receipts")
        report = check_history(history, pinned=pinned, on_progress=show)
        for line in _lines(report, pinned=pinned is not None):
            self.stdout.write(_harmless(line))
        if report.faults:
            raise SystemExit(FAULTY)

    def _give_up(self, reason: str) -> NoReturn:
        self.stderr.write(_harmless(reason))
        raise SystemExit(UNREADABLE)


def _lines(report: Report, *, pinned: bool) -> Iterator[str]:
    if report.faults:
        first, *others = report.faults
        yield f"FAULTY. {first}"
        yield from (f"  Also: {fault}" for fault in others[:_MOST_FAULTS_LISTED])
        if len(others) > _MOST_FAULTS_LISTED:
            yield f"  And {len(others) - _MOST_FAULTS_LISTED:,} more."
    else:
        yield "Sound: no fault found."
    yield f"Receipts: {report.receipts:,}"
    yield f"Rounds: {report.rounds:,}"
    yield f"Rounds verified: {report.verified:,}"
    if report.secret:
        yield f"Rounds whose seed is still secret: {report.secret:,} (rotate, and export again)"
    yield f"Refunds, voids and retirements: {len(report.interventions) or 'none'}"
    yield from (f"  {each}" for each in report.interventions)
    if report.dropped:
        yield f"Slips dropped at shared tables: {len(report.dropped):,}"
        yield from (f"  {each}" for each in report.dropped)
    source = "given by --key" if pinned else "from the file: compare it with the site's"
    yield from (f"Key fingerprint: {each} ({source})" for each in report.fingerprints)


def _harmless(line: str) -> str:
    """The file is a stranger's text, which must not move the cursor or start a line of its own."""
    return "".join(each if " " <= each <= "~" else ascii(each)[1:-1] for each in line)
