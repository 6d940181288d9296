"""The game's admin page for tables, with the desk's guards against stale pages and repeats."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME, ActionForm
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from backoffice.desk import night_tables, repeats, stale
from backoffice.table_names import table_names
from roulette.admin import STATUS_AFTER, TableAdmin
from roulette.forms import TableForm
from roulette.models import Table


class GuardedTableForm(TableForm):
    form_key = repeats.key_field()
    seen = stale.seen_field()

    def __init__(self, data: Any = None, files: Any = None, **options: Any) -> None:
        super().__init__(data, files, **options)
        facts = stale.facts_of(self.instance) if self.instance.pk else {}
        self.initial[stale.FIELD] = stale.seal(facts)
        self.changes = stale.changed(data, facts) if data else {}
        if self.changes:
            self.data = stale.merged(data, self.changes, type(self)(instance=self.instance))

    def clean(self) -> dict[str, Any] | None:
        if self.changes:
            raise forms.ValidationError(stale.warning(self.changes, self))
        return super().clean()


def _statuses(tables: QuerySet[Table]) -> dict[str, str]:
    names = table_names()
    return {names[table.slug]: table.status for table in tables}


class _StatusForm(ActionForm):
    seen = forms.CharField(
        label="",
        required=False,
        widget=forms.HiddenInput,
        initial=lambda: stale.seal(_statuses(Table.objects.all())),
    )


class Tables(TableAdmin):
    form: Any = GuardedTableForm
    action_form = _StatusForm
    list_filter = [("status", night_tables.StatusFilter), "zero_rule"]
    show_facets = admin.ShowFacets.NEVER

    def get_list_display(self, request: HttpRequest) -> Any:
        status = night_tables.status_column()
        return [status if each == "status" else each for each in super().get_list_display(request)]

    def get_form(self, request: HttpRequest, obj: Any = None, *more: Any, **options: Any) -> Any:
        if obj and (note := night_tables.note_on(obj)):
            options["help_texts"] = {"status": note}
        return super().get_form(request, obj, *more, **options)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": "Tables"})

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> Any:
        sections = super().get_fieldsets(request, obj)
        if obj and not self.has_change_permission(request, obj):
            return sections
        return [*sections, (None, {"fields": [repeats.FIELD, stale.FIELD], "classes": ["hidden"]})]

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        """A table that is about to be saved is locked before it is compared."""
        table = super().get_object(request, object_id, from_field)
        if table and request.method == "POST" and transaction.get_connection().in_atomic_block:
            return Table.objects.select_for_update().get(pk=table.pk)
        return table

    def changeform_view(self, request: HttpRequest, *arguments: Any, **options: Any) -> Any:
        if request.method != "POST":
            return super().changeform_view(request, *arguments, **options)
        with transaction.atomic():
            if answer := repeats.claim(request):
                return answer
            response = super().changeform_view(request, *arguments, **options)
            if next_url := response.get("Location"):
                repeats.settle(request, news="The table is saved.", next_url=next_url)
            else:
                repeats.release(request)
            return response

    def response_action(
        self, request: HttpRequest, queryset: QuerySet[Table], *_: Any, **__: Any
    ) -> Any:
        wanted = STATUS_AFTER.get(request.POST.get("action", ""))
        chosen = set(request.POST.getlist(ACTION_CHECKBOX_NAME))
        with transaction.atomic():
            tables = Table.objects.select_for_update().exclude(status=wanted)
            affected = [table.pk for table in tables if str(table.pk) in chosen]
            if changes := stale.changed(request.POST, _statuses(tables.filter(pk__in=affected))):
                messages.error(request, stale.warning(changes))
                return None
            return super().response_action(request, queryset)
