"""Every adjustment and void against the proposal that two people agreed on."""

from collections.abc import Iterator

from backoffice.audit.books import Books, Kind
from backoffice.audit.report import Fault
from backoffice.audit.snapshot import Snapshot
from backoffice.models import Proposal


def check_approvals(snapshot: Snapshot, books: Books) -> Iterator[Fault]:
    """An approval and its effect are one operation, so they share its time."""
    unapproved = {(str(void.round_id), void.at): void for void in snapshot.voids}
    for proposal in snapshot.approved:
        name, at = f"Proposal {proposal.id}", proposal.decided_at or proposal.proposed_at
        if proposal.decided_by_id in (None, proposal.proposed_by_id):
            yield Fault(name, "No second person approved it.")
        if proposal.kind == Proposal.Kind.ADJUSTMENT:
            books.account_for(name, at, Kind.ADJUSTMENT, balance=proposal.amount or 0)
        elif proposal.kind == Proposal.Kind.VOID and not unapproved.pop(
            (proposal.subject, at), None
        ):
            yield Fault(name, "It was approved, but its round was not voided then.")
    for void in unapproved.values():
        yield Fault(str(void), "No approved proposal explains it.")
