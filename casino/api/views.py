"""Base classes for the API's views, which translate and call a service."""

from functools import cache
from typing import Any

from django.utils.translation import get_language
from rest_framework.generics import GenericAPIView
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from casino import throttles
from casino.accounts.access import player_of
from casino.idempotency import checked_key
from casino.models import Player
from casino.paging import Cursor


@cache
def _reader(serializer: type[Serializer[Any]], _language: str) -> Serializer[Any]:
    """Shared, as making one copies each field. A field keeps its messages as first translated."""
    return serializer()


class PublicView(GenericAPIView[Any]):
    rate: throttles.Rate | None = throttles.REQUESTS
    """None for a call that must never be throttled."""

    def check_throttles(self, request: Request) -> None:
        if self.rate:
            throttles.throttle(request, self.rate)

    def read(self, serializer: type[Serializer[Any]]) -> dict[str, Any]:
        """The request's body, or the refusal `invalid`."""
        if (data := self.request.data) is None:
            serializer(data=data).is_valid(raise_exception=True)  # it has its own words for `null`
        return dict(_reader(serializer, get_language()).run_validation(data))


class PlayerView(PublicView):
    player: Player

    def check_permissions(self, request: Request) -> None:
        self.player = player_of(request)

    @property
    def key(self) -> str:
        return checked_key(self.request.headers.get("Idempotency-Key"))


class Listing(ListModelMixin):
    """A paged list of `get_queryset()`, in the order `ordering`."""

    pagination_class: Any = Cursor
    ordering: str | tuple[str, ...] = "-created_at"

    def get(self, request: Request) -> Response:
        return self.list(request)
