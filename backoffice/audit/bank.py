"""The bank's lines against themselves, and against the payments and returns that they explain."""

from collections.abc import Iterator

from django.conf import settings
from django.db.models import Count, F, Q
from django.db.models.functions import Abs

from backoffice.audit.report import Fault
from casino.paging import in_batches
from wallet.bank.arrivals import line_key
from wallet.models import BankLine, BankReturn, LineDecision, Payment, StatementImport

Kind = LineDecision.Kind
DEPOSIT, WITHDRAWAL = Payment.Kind.DEPOSIT, Payment.Kind.WITHDRAWAL
COMPLETED, REJECTED = Payment.Status.COMPLETED, Payment.Status.REJECTED

_OF_PAYMENT = Q(payment__amount=Abs("line__amount"), line__currency=settings.CURRENCY)
_IS_DEPOSIT = _OF_PAYMENT & Q(line__amount__gt=0, payment__kind=DEPOSIT, payment__status=COMPLETED)
_IS_PAYOUT = Q(line__amount__lt=0) & (
    _OF_PAYMENT & Q(payment__kind=WITHDRAWAL)
    | Q(bank_return__amount=Abs("line__amount"), bank_return__currency=F("line__currency"))
)
_MUST_HOLD = {
    Kind.CREDITED: (_IS_DEPOSIT, "It was credited, but no completed deposit has its amount."),
    Kind.PAID: (_IS_PAYOUT, "It paid a withdrawal or a return that has another amount."),
    Kind.LINKED: (
        _IS_DEPOSIT | _IS_PAYOUT | Q(line__amount__gt=0, payment__status=REJECTED),
        "It is linked to a payment that it does not fit.",
    ),
    Kind.SENT_BACK: (
        Q(
            line__bank_return__amount=F("line__amount"),
            line__bank_return__currency=F("line__currency"),
        ),
        "It was sent back, but no return has its amount.",
    ),
}


def check_bank() -> Iterator[Fault]:
    """Each check is one statement, so an import that runs meanwhile cannot make it fail."""
    yield from _check_lines()
    for kind, (condition, problem) in _MUST_HOLD.items():
        decided = LineDecision.objects.filter(kind=kind)
        wrong = decided.exclude(pk__in=decided.filter(condition).values("pk"))
        for line in wrong.values_list("line", flat=True):
            yield Fault(f"Bank line {line}", problem)
    yield from _check_once()


def _check_lines() -> Iterator[Fault]:
    for line in in_batches(BankLine.objects.all(), by="id"):
        if line.key != line_key(
            amount=line.amount,
            currency=line.currency,
            booked=line.booked,
            references=line.references,
        ):
            yield Fault(str(line), "It does not match its digest: it was changed after its import.")
    for line in BankLine.objects.filter(decisions=None):
        yield Fault(str(line), "Nothing was decided about it.")
    finished = StatementImport.objects.filter(line_count__isnull=False)
    for upload in finished.annotate(found=Count("lines")).exclude(found=F("line_count")):
        yield Fault(str(upload), f"It stored {upload.line_count} lines, and has {upload.found}.")


def _check_once() -> Iterator[Fault]:
    money_in = Q(bank_decisions__kind__in=(Kind.CREDITED, Kind.LINKED), kind=DEPOSIT)
    twice = Payment.objects.filter(money_in).annotate(lines=Count("pk")).filter(lines__gt=1)
    for payment in twice:
        yield Fault(str(payment), f"{payment.lines} bank lines are each taken for its money.")
    for bank_return in BankReturn.objects.exclude(line__decisions__kind=Kind.SENT_BACK):
        yield Fault(str(bank_return), "Nobody decided to send its line back.")
    ended = LineDecision.objects.filter(number=1).exclude(kind=Kind.REVIEW)
    for line in ended.filter(line__decisions__number=2).values_list("line", flat=True):
        yield Fault(f"Bank line {line}", "It was decided again after its import had settled it.")
