"""Going through long lists by key, so that the last page costs what the first does."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.db import DataError, connection
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response

from casino.refusals import Invalid

M = TypeVar("M", bound=Model)


class Cursor(CursorPagination):
    """The API's lists: `{"results": [], "next": URL or null}`, in the view's `ordering`."""

    page_size = 50

    def get_ordering(self, request: Request, queryset: Any, view: Any) -> tuple[str, ...]:
        ordering = getattr(view, "ordering", self.ordering)
        return (ordering,) if isinstance(ordering, str) else tuple(ordering)

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> Any:
        try:
            return super().paginate_queryset(queryset, request, view)
        except (NotFound, ValidationError, ValueError, OverflowError, DataError):
            raise Invalid(_("This link to a page of the list is broken."), field="cursor") from None

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: Any) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True}
        return {
            "type": "object",
            "required": ["results", "next"],
            "properties": {"results": schema, "next": link},
        }


@dataclass(frozen=True)
class Page(Generic[M]):
    items: list[M]
    older: str | None
    """A query string with its question mark, which keeps the request's filters."""
    newer: str | None


def page_of(
    queryset: QuerySet[M], request: HttpRequest, *, by: str | tuple[str, ...], size: int = 25
) -> Page[M]:
    """The page that the request asks for, in the order `by`, such as "-played_at".

    Where rows can tie, add a unique field, or a page's edge may repeat some and leave others out.
    """
    cursor = Cursor()
    cursor.ordering, cursor.page_size = by, size
    items = cursor.paginate_queryset(queryset, Request(request))
    older, newer = (
        link and f"?{urlsplit(link).query}"
        for link in (cursor.get_next_link(), cursor.get_previous_link())
    )
    return Page(items, older, newer)


def in_batches(queryset: QuerySet[M], *, by: str, size: int = 1000) -> Iterator[M]:
    """Every row, in the order of the unique field `by`, with flat memory.

    A pooled connection goes back between batches, so that a slow download does not hold one.
    """
    ordered = queryset.order_by(by)
    after = f"{by[1:]}__lt" if by.startswith("-") else f"{by}__gt"
    rest = ordered
    while batch := list(rest[:size]):
        if connection.vendor == "postgresql" and not connection.in_atomic_block:
            connection.close()
        yield from batch
        if len(batch) < size:
            return
        rest = ordered.filter(**{after: getattr(batch[-1], by.lstrip("-"))})
