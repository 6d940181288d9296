"""Uploading a statement, seeing what each line would do, and confirming it."""

from collections import Counter
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_http_methods

from backoffice.bank import imports
from backoffice.bank.books import unfinished_imports
from backoffice.desk import cells, stale
from backoffice.desk.actions import Action
from backoffice.desk.bank.layouts import layout_page
from backoffice.desk.bank.lists import BankList
from backoffice.desk.cells import column
from backoffice.desk.pages import StaffRequest, list_url, show, url_of
from backoffice.models import Right
from backoffice.roles import may, require
from casino.forms import refusals_shown_on
from casino.refusals import Refusal
from casino.serving.bodies import accepts_body
from wallet.bank import uploads
from wallet.bank.formats import LARGEST
from wallet.bank.gaps import gaps
from wallet.bank.review import waiting_lines
from wallet.bank.verdicts import Outcome
from wallet.models import BankStatement, StatementImport

LINES_SHOWN = 200

_FORM_AROUND_THE_FILE = 2**20


class Upload(Action[StatementImport]):
    right = Right.MOVE_MONEY
    title = "Import a statement"
    explanation = (
        "Nothing changes until you have seen what each line would do, and have confirmed it. "
        "A file may overlap earlier ones: no line is imported twice."
    )
    button = "Upload and preview"

    class Form(forms.Form):
        file = forms.FileField(
            label="The bank’s statement",
            help_text=f"camt.052, .053 or .054, MT940, or CSV, of up to {LARGEST // 2**20} MB.",
        )

    def about(self) -> str:
        return "Credit the day’s deposits, and mark its payouts as paid."

    def back(self) -> str:
        return list_url(StatementImport)

    def respond(self) -> HttpResponseBase:
        """Outside a transaction, in which a long preview would stop SQLite's other writers."""
        require(self.actor, self.right)
        request = self.request
        form = self.Form(request.POST, request.FILES) if request.method == "POST" else self.Form()
        form.label_suffix = ""
        if form.is_valid():
            file = form.cleaned_data["file"]
            with refusals_shown_on(form):
                upload = imports.upload(actor=self.actor, name=file.name, content=file.read())
                return redirect(url_of(upload, "change" if uploads.is_read(upload) else "layout"))
        return show(request, "action", self.title, action=self, form=form)


class Discard(Action[StatementImport]):
    right = Right.MOVE_MONEY
    title = "Discard the file"
    explanation = "Nothing of it has been imported. It is discarded by itself after a day."
    Form = forms.Form

    def applies(self) -> bool:
        return not self.subject.started_at

    def perform(self, answers: dict[str, Any]) -> str:
        imports.discard(actor=self.actor, upload=self.subject)
        return "The file is discarded."

    def back(self) -> str:
        return list_url(StatementImport)


def import_page(request: StaffRequest, upload: StatementImport) -> HttpResponse:
    if not (preview := uploads.preview_of(upload)):
        return show(
            request,
            "bank/import",
            str(upload),
            upload=upload,
            outcomes=_counted(upload.outcomes),
            statements=upload.statements.order_by("pk"),
            gaps=[gap for gap in gaps() if gap.upload == upload.pk],
            waiting=waiting_lines().filter(upload=upload).count(),
            is_unfinished=unfinished_imports().filter(pk=upload.pk).exists(),
            is_finance=may(request.user, Right.MOVE_MONEY),
        )
    only = request.GET.get("only", "")
    lines = [line for line in preview.lines if only in ("", line.outcome)]
    return show(
        request,
        "bank/preview",
        f"Preview of {upload.name}",
        upload=upload,
        statements=preview.statements,
        total=len(preview.lines),
        outcomes=_counted(Counter(line.outcome for line in preview.lines)),
        only=only,
        page=Paginator(lines, LINES_SHOWN).get_page(request.GET.get("page")),
        seen=stale.seal(_facts(upload)),
        is_finance=may(request.user, Right.MOVE_MONEY),
    )


def confirm(request: StaffRequest, upload: StatementImport) -> HttpResponse:
    """No `Action`, which is one transaction. A second click waits, and finds the import done."""
    if request.method != "POST":
        return redirect(url_of(upload))
    if stale.changed(request.POST, _facts(upload)):
        messages.error(request, "Nothing was imported: a colleague changed the layout. Look again.")
        return redirect(url_of(upload))
    preview = uploads.preview_of(upload)
    try:
        results = imports.confirm(actor=request.user, upload=upload)
    except Refusal as refusal:
        messages.error(request, str(refusal.message))
        return redirect(url_of(upload))
    messages.success(request, "The statement is imported.")
    if preview and results:
        pairs = zip(preview.lines, results, strict=False)
        if changed := sum(line.outcome != result.outcome for line, result in pairs):
            messages.warning(
                request,
                f"Lines that ended otherwise than in the preview: {changed:,}. "
                "Payments, breaks or other imports have changed since it was made.",
            )
    return redirect(url_of(upload))


def _facts(upload: StatementImport) -> stale.Facts:
    return {"layout": sorted((upload.layout or {}).items())}


def _counted(outcomes: dict[str, int]) -> dict[str, int]:
    return {outcome.value: outcomes.get(outcome, 0) for outcome in Outcome}


class Imports(BankList[StatementImport]):
    title = "Bank statements"
    explanation = "Each file that Finance uploaded, or that fairwheel import-statement read."
    nothing = "No statement has been imported yet."
    pages = {"change": import_page}
    row_actions = {"discard": Discard}
    add_action = Upload
    player_field = None
    list_display = [
        column("File", "name"),
        column("Uploaded", "created_at", cells.when, sorts=True),
        "by",
        "lines",
        "state",
    ]
    list_select_related = ["actor"]
    ordering = ["-created_at", "-pk"]
    search_help_text = "Part of a file’s name."

    def matching(self, term: str) -> Q:
        return Q(name__icontains=term)

    def get_queryset(self, request: HttpRequest) -> QuerySet[StatementImport]:
        off = Q(unexplained__gt=0) | Q(unexplained__lt=0)
        unsound = BankStatement.objects.filter(off, upload=OuterRef("pk"))
        return super().get_queryset(request).annotate(is_unsound=Exists(unsound))

    @admin.display(description="By")
    def by(self, upload: StatementImport) -> str:
        return str(upload.actor or "The command")

    @admin.display(description="Lines")
    def lines(self, upload: StatementImport) -> str:
        counts = _counted(upload.outcomes).items()
        return ", ".join(f"{count:,} {outcome}" for outcome, count in counts if count)

    @admin.display(description="Status")
    def state(self, upload: Any) -> str:
        unsound = [cells.badge("failed", "Does not add up")] * upload.is_unsound
        return cells.joined([cells.badge(upload.status), *unsound])

    def get_urls(self) -> list[URLPattern]:
        urls = super().get_urls()
        for url in urls:
            if url.name == "wallet_statementimport_add":
                accepts_body(LARGEST + _FORM_AROUND_THE_FILE)(url.callback)
        return urls + [
            path(
                f"<int:pk>/{name}/", self._for_finance(page), name=f"wallet_statementimport_{name}"
            )
            for name, page in {"layout": layout_page, "confirm": confirm}.items()
        ]

    def _for_finance(self, page: Any) -> Any:
        @require_http_methods(["GET", "HEAD", "POST"])
        def view(request: Any, pk: int) -> Any:
            require(request.user, Right.MOVE_MONEY)
            return self._with_record(page)(request, pk)

        return self.admin_site.admin_view(view)
