"""Batches: making one, approving it, and downloading its file."""

from typing import Any

from django import forms
from django.conf import settings
from django.db.models import Count, Q, QuerySet, Sum
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header

from backoffice.desk import cells
from backoffice.desk.actions import Action
from backoffice.desk.bank.lists import BankList
from backoffice.desk.cells import column
from backoffice.desk.lists import field_filter
from backoffice.desk.pages import StaffRequest, list_url, show, url_of
from backoffice.desk.stale import Facts
from backoffice.models import Right
from backoffice.payouts import batches, waiting
from backoffice.roles import may
from casino.models import AuditEvent
from casino.money import format_money
from wallet.bank.references import Named, look_up, references_in
from wallet.models import BatchFile, Payout, PayoutBatch

Status = PayoutBatch.Status


def _summed(payouts: QuerySet[Payout]) -> str:
    amounts = payouts.values_list("amount", flat=True)
    return f"{len(amounts):,} payout{'s' * (len(amounts) != 1)} of {format_money(sum(amounts))}"


class _References(forms.MultipleChoiceField):
    """One that has left the list since the page was drawn is for the service to leave out."""

    def valid_value(self, value: Any) -> bool:
        return bool(references_in(value))

    def clean(self, value: Any) -> list[Named]:
        return list(
            look_up(each for one in super().clean(value) for each in references_in(one)).values()
        )


class Make(Action[PayoutBatch]):
    right = Right.MOVE_MONEY
    title = "Make a batch"
    explanation = (
        "Each payout goes to the account that it has now, whatever changes later. "
        "A second person in Finance approves the batch."
    )

    class Form(forms.Form):
        owed = _References(
            label="Payouts",
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Choose at least one payout."},
        )

    def about(self) -> str:
        return ""

    def cautions(self) -> list[str]:
        return [*filter(None, [batches.obstacle()])]

    def form(self, data: Any = None) -> forms.Form:
        form = super().form(data)
        ready = [each for each in waiting.oldest_first() if not each.obstacle]
        field: Any = form.fields["owed"]
        field.choices = [(each.owed.reference, self._label(each)) for each in ready]
        field.initial = [each.owed.reference for each in ready if not each.has_bounced]
        field.help_text = "" if ready else "Nothing that waits can go in a batch. See Payouts."
        return form

    def _label(self, each: waiting.Waiting) -> str:
        to = f"{each.to.holder}, {each.to.masked_account}" if each.to else ""
        warning = " (the bank could not deliver it there before)" * each.has_bounced
        return f"{each.owed}: {format_money(each.owed.amount)} to {to}{warning}"

    def perform(self, answers: dict[str, Any]) -> str:
        self.subject = batch = batches.make(actor=self.actor, **answers)
        left_out = len(answers["owed"]) - batch.payouts.count()
        others = f" Left out, as held, paid or in another batch: {left_out}." * bool(left_out)
        return f"{batch} has {_summed(batch.payouts.all())}, and waits for approval.{others}"

    def back(self) -> str:
        return url_of(self.subject) if self.subject.pk else list_url(PayoutBatch)


class _OfABatch(Action[PayoutBatch]):
    right = Right.MOVE_MONEY

    def about(self) -> str:
        return f"{self.subject}, with {_summed(self.subject.payouts.listed())}"

    def facts(self) -> Facts:
        return {"status": self.subject.status, "unpaid": _summed(self.subject.payouts.unpaid())}


class Approve(_OfABatch):
    title = "Approve the batch"
    explanation = "Check each payee. Once it is approved, its file can go to the bank."
    Form = forms.Form

    def applies(self) -> bool:
        return self.subject.status == Status.WAITING and self.subject.made_by_id != self.actor.pk

    def cautions(self) -> list[str]:
        return [
            f"{payout.reference} will be left out: a statement has shown money for it since."
            for payout in self.subject.payouts.standing().select_related("payment", "bank_return")
            if batches.is_to_be_dropped(payout)
        ]

    def perform(self, answers: dict[str, Any]) -> str:
        batches.approve(actor=self.actor, batch=self.subject)
        return f"{self.about()}, is approved."


class Download(_OfABatch):
    title = "Download the file"
    explanation = "Give the bank one file, once. A second download is the same file."
    button = "Download"

    class Form(forms.Form):
        format = forms.ChoiceField(choices=BatchFile.Format.choices)

    def applies(self) -> bool:
        return self.subject.status == Status.APPROVED and self.subject.files.exists()

    def facts(self) -> Facts:
        return {}

    def cautions(self) -> list[str]:
        payouts = self.subject.payouts
        if payouts.unpaid().count() == payouts.listed().count() and not waiting.unchecked_restore():
            return []
        return ["The bank may have had this file already. Sent again, it could be paid twice."]

    def perform(self, answers: dict[str, Any]) -> HttpResponseBase:
        content = batches.download(actor=self.actor, batch=self.subject, **answers)
        is_csv = answers["format"] == BatchFile.Format.CSV
        name = f"{self.subject.message_id}.{'csv' if is_csv else 'xml'}"
        return HttpResponse(
            content,
            content_type="text/csv; charset=utf-8" if is_csv else "application/xml",
            headers={"Content-Disposition": content_disposition_header(True, name)},
        )


class MarkPaid(_OfABatch):
    title = "Mark all as paid"
    explanation = "The next statement does this. Or record here that the bank has paid the rest."

    class Form(forms.Form):
        reason = forms.CharField(label="The bank’s reference", required=False, max_length=200)

    def applies(self) -> bool:
        return self.subject.status == Status.APPROVED and self.subject.payouts.unpaid().exists()

    def perform(self, answers: dict[str, Any]) -> str:
        count = batches.mark_paid(actor=self.actor, batch=self.subject, **answers)
        return f"Marked as paid: {count:,}."


class Cancel(_OfABatch):
    title = "Cancel the batch"
    explanation = "Its payouts wait for another batch."
    is_grave = True

    def applies(self) -> bool:
        payouts = self.subject.payouts
        is_unpaid = payouts.unpaid().count() == payouts.standing().count()
        status = self.subject.status
        return status == Status.WAITING or (status == Status.APPROVED and is_unpaid)

    def cautions(self) -> list[str]:
        is_approved = self.subject.status == Status.APPROVED
        warning = "Only if the bank never had its file, or refused it whole. Or all are paid twice."
        return [warning] * is_approved

    def perform(self, answers: dict[str, Any]) -> str:
        batches.cancel(actor=self.actor, batch=self.subject, **answers)
        return f"{self.subject} is cancelled."


def batch_page(request: StaffRequest, batch: PayoutBatch) -> HttpResponse:
    events = AuditEvent.objects.filter(player=None, at__gte=batch.made_at, target=str(batch))
    return show(
        request,
        "payouts/batch",
        str(batch),
        batch=batch,
        currency=settings.CURRENCY,
        payouts=batch.payouts.select_related("payment__player", "bank_return__player").order_by(
            "pk"
        ),
        events=events.select_related("actor").order_by("pk"),
        is_finance=may(request.user, Right.MOVE_MONEY),
    )


class Batches(BankList[PayoutBatch]):
    title = "Batches"
    explanation = "Each is one file for the bank. One person makes it, and another approves it."
    nothing = "No such batch has been made."
    pages = {"change": batch_page}
    add_action = Make
    row_actions = {"approve": Approve, "download": Download, "paid": MarkPaid, "cancel": Cancel}
    player_field = None
    list_display = [
        column("Batch", "pk", lambda pk: f"Batch {pk}"),
        column("Made", "made_at", cells.when, sorts=True),
        column("By", "made_by"),
        column("Payouts", "number"),
        column("Total", "total", cells.amount),
        column("Unpaid", "unpaid"),
        column("Status", "status", lambda code: cells.badge(code, Status(code).label)),
    ]
    list_filter = [field_filter("status", "status", Status.choices)]
    list_select_related = ["made_by"]
    ordering = ["-pk"]
    search_help_text = "A payout’s reference, or the file’s message id."

    def get_queryset(self, request: HttpRequest) -> QuerySet[PayoutBatch]:
        listed = ~Q(payouts__undone=Payout.Undone.DROPPED)
        waits = Q(payouts__payment__status="pending") | Q(payouts__bank_return__status="pending")
        return (
            super()
            .get_queryset(request)
            .annotate(
                number=Count("payouts", filter=listed),
                total=Sum("payouts__amount", filter=listed, default=0),
                unpaid=Count("payouts", filter=waits & Q(payouts__undone="")),
            )
        )

    def matching(self, term: str) -> Q:
        payouts = Payout.objects.filter(reference__in=references_in(term))
        return Q(message_id__iexact=term) | Q(pk__in=payouts.values("batch"))
