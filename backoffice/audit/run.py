"""The whole audit, player by player."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from backoffice.audit.approvals import check_approvals
from backoffice.audit.bank import check_bank
from backoffice.audit.books import Books
from backoffice.audit.history import check_history
from backoffice.audit.nights import check_nights
from backoffice.audit.payouts import check_payouts
from backoffice.audit.protection import check_protection, check_site_caps
from backoffice.audit.report import Fault, Report
from backoffice.audit.shared_tables import check_shared_tables
from backoffice.audit.snapshot import Snapshot, snapshots_of
from backoffice.models import AuditRun
from casino import append_only, sweeps
from casino.lock import clock_of, is_ahead
from casino.models import Player
from responsible_gaming.wording import when
from roulette.shared.due import play_due_slips

Progress = Callable[[Report], None]

FAULTS_KEPT = 200
PLAYERS_AT_ONCE = 200
NIGHT_BEGINS = timedelta(hours=3)


def run_audit(on_progress: Progress = lambda report: None) -> Report:
    play_due_slips()
    report = Report()
    for trigger in append_only.missing():
        report.faults.append(Fault(f"Trigger {trigger}", "This guard of the database is missing."))
    report.faults += check_site_caps()
    ids = list(Player.objects.order_by("pk").values_list("pk", flat=True))
    for first in range(0, len(ids), PLAYERS_AT_ONCE):
        for snapshot in _snapshots(ids[first : first + PLAYERS_AT_ONCE], report):
            with _going_on_after(snapshot.player.pk, report):
                report.faults += _faults_of(snapshot)
            report.players += not snapshot.player.is_staff
            report.transfers += snapshot.wallet.number
            report.receipts += snapshot.receipt_count
            on_progress(report)
            sweeps.note_progress()
    report.faults += check_shared_tables()
    report.faults += check_nights()
    report.faults += check_bank()
    report.faults += check_payouts()
    return report


def run_and_record(run: AuditRun, on_progress: Progress = lambda report: None) -> Report:
    """Keep the result for the desk. A run that dies stays unfinished, which the desk shows."""
    report = run_audit(on_progress)
    run.finished_at = timezone.now()
    run.players, run.fault_count = report.players, len(report.faults)
    run.faults = [str(fault) for fault in report.faults[:FAULTS_KEPT]]
    run.unsound = sorted(report.unsound)
    run.save()
    return report


def run_tonight() -> None:
    """Audit once a night from 03:00, or as soon after as a worker runs."""
    now = timezone.localtime()
    run, is_new = AuditRun.objects.get_or_create(
        night=(now - NIGHT_BEGINS).date(), defaults={"started_at": now}
    )
    if is_new:
        run_and_record(run)


def _snapshots(ids: list[int], report: Report) -> list[Snapshot]:
    with suppress(Exception):  # read one by one, the row that cannot be read names its player
        return snapshots_of(ids)
    snapshots = []
    for id in ids:
        with _going_on_after(id, report):
            snapshots += snapshots_of([id])
    return snapshots


@contextmanager
def _going_on_after(player_id: int, report: Report) -> Iterator[None]:
    """Note the player if they have a fault, which an exception is unless the database is away."""
    known = len(report.faults)
    try:
        yield
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        problem = f"Their records could not be checked ({type(error).__name__}). See the log."
        report.faults.append(Fault(f"Player {player_id}", problem))
        sweeps.note_failure(f"the audit of player {player_id}", error)
    if len(report.faults) > known:
        report.unsound.add(player_id)


def _faults_of(snapshot: Snapshot) -> Iterator[Fault]:
    yield from _check_clock(snapshot.player)
    books = Books(snapshot)
    yield from books.check_chain()
    yield from check_history(snapshot, books)
    books.account_for_payments()
    yield from check_approvals(snapshot, books)
    yield from books.unexplained()
    yield from check_protection(snapshot)


def _check_clock(player: Player) -> Iterator[Fault]:
    if is_ahead(clock := clock_of(player)) and not player.closed_at:
        yield Fault(
            f"The clock of {player.email}",
            f"It is ahead, at {when(clock)}. Check this machine's clock, and then run "
            "`fairwheel reset-clocks`.",
        )
