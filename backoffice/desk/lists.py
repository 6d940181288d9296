"""The admin's change list, for records that are read here and changed only by actions."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.views.main import SEARCH_VAR
from django.db.models import Model, Q, QuerySet, UUIDField
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.http import urlencode

from backoffice.desk import repeats, stale
from backoffice.desk.actions import Action
from backoffice.desk.pages import StaffRequest, list_url, reading
from backoffice.models import Right
from backoffice.roles import may, require
from backoffice.search import players_matching

M = TypeVar("M", bound=Model)


class DeskList(admin.ModelAdmin[M]):
    """It has none of the admin's routes to add, change or delete, and no bulk actions."""

    right: Right
    title: str
    explanation = ""
    nothing = "Nothing here matches."
    pages: ClassVar[dict[str, Callable[[StaffRequest, Any], HttpResponseBase]]] = {}
    """A record's pages, by name. Its row links to "change"."""
    row_actions: ClassVar[dict[str, type[Action[Any]]]] = {}
    add_action: type[Action[Any]] | None = None
    player_field: str | None = "player"
    """A search finds the rows of the players that it names, too."""

    actions = None
    change_list_template = "backoffice/list.html"
    list_per_page = 50
    preserve_filters = False
    search_fields = ["pk"]  # the admin draws its search box only if there is one
    search_help_text = "A player’s name, e-mail address or birth date."
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def matching(self, term: str) -> Q:
        """What a search finds besides players' rows."""
        return Q(pk__in=[])

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        if not (term := search_term.strip()[:200]):
            return queryset, False
        found = self.matching(term)
        if self.player_field:
            found |= Q(**{f"{self.player_field}__in": players_matching(term)})
        return queryset.filter(found), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Left alone, the admin filters by any column, and so spells out a password's hash.
        return any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def get_sortable_by(self, request: HttpRequest) -> Any:
        """Any column that says how, though it be made anew for each request."""
        return None

    def get_list_display_links(self, request: HttpRequest, list_display: Any) -> Any:
        return list_display[:1] if "change" in self.pages else None

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return may(request.user, self.right)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return bool(self.add_action and may(request.user, self.add_action.right))

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        queues = (each for each in self.list_filter if getattr(each, "is_queue", False))
        everything = urlencode({getattr(each, "parameter_name", ""): "all" for each in queues})
        return super().changelist_view(request, {"title": self.title, "everything": everything})

    def get_urls(self) -> list[URLPattern]:
        read = reading(self.right)
        one = "<uuid:pk>/" if isinstance(self.opts.pk, UUIDField) else "<int:pk>/"
        routes: dict[str, tuple[str, Any]] = {"changelist": ("", read(self.changelist_view))}
        for name, page in self.pages.items():
            route = one if name == "change" else f"{one}{name}/"
            routes[name] = route, read(self._with_record(page))
        for name, action in self.row_actions.items():
            routes[name] = f"{one}{name}/", self._acting(action)
        if self.add_action:
            routes["add"] = "add/", self._acting(self.add_action)
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        return [
            path(route, self.admin_site.admin_view(view), name=f"{prefix}_{name}")
            for name, (route, view) in routes.items()
        ]

    def _with_record(self, page: Callable[[StaffRequest, M], HttpResponseBase]) -> Any:
        def view(request: StaffRequest, pk: object) -> HttpResponseBase:
            return page(request, get_object_or_404(self.get_queryset(request), pk=pk))

        return view

    def _acting(self, action: type[Action[M]]) -> Any:
        def view(request: StaffRequest, pk: object = None) -> HttpResponseBase:
            require(request.user, self.right)
            records = self.get_queryset(request)
            if pk is not None and request.POST.get(stale.FIELD) and not records.filter(pk=pk):
                return repeats.answer_if_repeated(request) or self._gone(request)
            subject = self.model() if pk is None else get_object_or_404(records, pk=pk)
            return action(request, subject).respond()

        return view

    def _gone(self, request: HttpRequest) -> HttpResponse:
        messages.error(request, "Nothing was saved: this was removed while your page was open.")
        return redirect(list_url(self.model))


Condition = Q | Callable[[Any], Q]
"""A function gets the request."""


def choice_filter(
    name: str, heading: str, choices: dict[str, tuple[str, Condition]], *, default: str = ""
) -> type[admin.SimpleListFilter]:
    """A filter of labelled conditions. With a default, the list opens as a queue.

    A search looks past the queue: staff who have a reference do not know its status yet.
    """

    class Filter(admin.SimpleListFilter):
        title, parameter_name, is_queue = heading, name, bool(default)

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            listed = [(value, label) for value, (label, _) in choices.items()]
            return [*listed, ("all", "All")] if default else listed

        def value(self) -> str | None:
            is_search = default and self.request.GET.get(SEARCH_VAR, "").strip()
            return super().value() or ("all" if is_search else default) or None

        def choices(self, changelist: Any) -> Any:
            return list(super().choices(changelist))[bool(default) :]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            _, condition = choices.get(self.value() or "", ("", Q()))
            return queryset.filter(condition(request) if callable(condition) else condition)

    return Filter


def field_filter(
    field: str, heading: str, choices: Any, *, default: str = ""
) -> type[admin.SimpleListFilter]:
    """`choices` are the field's own, as pairs."""
    conditions: dict[str, tuple[str, Condition]] = {
        str(value): (label, Q(**{field: value})) for value, label in choices
    }
    return choice_filter(field, heading, conditions, default=default)
