from typing import Any

from django import template
from django.contrib import admin
from django.db.models import Model

from backoffice.desk import cells, menu
from backoffice.desk.pages import url_of
from backoffice.table_names import table_name

register = template.Library()

_WRITERS = (
    cells.when,
    cells.exactly,
    cells.day,
    cells.age,
    cells.briefly,
    cells.link,
    cells.badge,
    cells.severity,
    cells.sentence,
)

for _write in _WRITERS:
    register.filter(_write)
register.filter("url", url_of)
register.filter("table_title", table_name)


@register.simple_tag(takes_context=True)
def desk_menu(context: Any) -> list[menu.Section]:
    return menu.sections_for(context.request.user)


@register.inclusion_tag("backoffice/parts/action.html", takes_context=True)
def action(context: Any, record: Model, name: str) -> dict[str, Any]:
    """One of a record's actions, with its form, for those who may do it now."""
    offer = button(context, record, name)
    return offer and {**offer, "form": offer["action"].form()}


@register.inclusion_tag("backoffice/parts/button.html", takes_context=True)
def button(context: Any, record: Model, name: str) -> dict[str, Any]:
    """A link to the page of one of a record's actions, for those who may do it now."""
    listing: Any = admin.site.get_model_admin(type(record))
    offered = listing.row_actions[name](context.request, record)
    return {"action": offered, "url": url_of(record, name)} if offered.is_offered() else {}
