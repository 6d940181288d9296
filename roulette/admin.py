"""Tables in the admin: added, edited, paused and retired, and never deleted."""

from collections.abc import Callable
from typing import Any, cast

from django.contrib import admin
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest

from casino.forms import MoneyField
from casino.models import Player
from casino.money import format_money
from roulette.forms import TableForm
from roulette.models import Table
from roulette.table_changes import save_table, set_status

STATUS_AFTER = {
    "open": Table.Status.OPEN,
    "pause": Table.Status.PAUSED,
    "retire": Table.Status.RETIRED,
}
"""By the name of the list's action."""

_SECTIONS = {
    None: ["name", "slug", "zero_rule", "status", "betting_seconds"],
    "Chips": ["chips", "default_chip"],
    "Limits": [
        "min_stake",
        "max_inside",
        "max_inside_is_per_number",
        "max_dozen",
        "max_even_money",
        "max_24",
        "max_total",
        "max_spots",
        "allows_conflicts",
    ],
}
_COLUMNS = ("name", "slug", "status", "zero_rule", "min_stake", "max_total", "betting_seconds")


def _shown(name: str) -> str | Callable[[Table], str]:
    """A field for reading only. Left alone, the admin would print an amount as bare cents."""
    field = Table._meta.get_field(name)
    if not isinstance(field, models.PositiveBigIntegerField | models.JSONField):
        return name

    @admin.display(description=field.verbose_name, ordering=name)
    def amounts(table: Table) -> str:
        value = getattr(table, name)
        if value is None:
            return "Not offered"
        listed = value if isinstance(value, list) else [value]
        return " · ".join(format_money(cents, short=True) for cents in listed)

    amounts.__name__ = name
    return amounts


def _status_action(status: Table.Status, verb: str) -> Callable[..., None]:
    @admin.action(description=f"{verb.capitalize()} the selected tables", permissions=["change"])
    def action(page: "TableAdmin", request: HttpRequest, tables: QuerySet[Table]) -> None:
        for table in tables:
            changed = set_status(slug=table.slug, status=status, actor=cast(Player, request.user))
            if changed:
                page.log_change(request, table, f"Status set to {status}.")
            page.message_user(request, f"{table} is {'now' if changed else 'already'} {status}.")

    action.__name__ = verb
    return action


@admin.register(Table)
class TableAdmin(admin.ModelAdmin[Table]):
    form = TableForm
    formfield_overrides = {
        models.PositiveBigIntegerField: {"form_class": MoneyField, "widget": MoneyField.widget}
    }
    list_display = [*map(_shown, _COLUMNS)]
    list_filter = ["status", "zero_rule"]
    search_fields = ["name", "slug"]
    actions = [_status_action(status, verb) for verb, status in STATUS_AFTER.items()]

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            return [
                (title, {"fields": [*map(_shown, names)]}) for title, names in _SECTIONS.items()
            ]
        sections = _SECTIONS | {"For the record": ["reason"]}
        return [(title, {"fields": names}) for title, names in sections.items()]

    def get_readonly_fields(self, request: HttpRequest, obj: Table | None = None) -> list[str]:
        if obj is None:
            return []
        # Not `obj.is_shared`: a form that is shown again has written what was typed into `obj`.
        is_shared = Table.objects.shared().filter(pk=obj.pk).exists()
        return ["slug", "zero_rule"] + ([] if is_shared else ["betting_seconds"])

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        # The database answers a NUL, or a broken pattern in another lookup, with an error.
        return "\0" not in value and lookup in ("status__exact", "zero_rule__exact")

    def has_delete_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Table, form: TableForm, change: bool) -> None:
        save_table(obj, actor=cast(Player, request.user), reason=form.cleaned_data["reason"])

    def view_on_site(self, obj: Table) -> str:
        return obj.get_absolute_url()
