from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino import notices
from casino.accounts.idle import background
from casino.api.fields import Time
from casino.api.views import Listing, PlayerView
from casino.models import Notice


class NoticeSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    kind = serializers.CharField()
    message = serializers.CharField()
    link = serializers.CharField(allow_blank=True)
    created_at = Time()
    dismissed_at = Time(allow_null=True)


@background
class NoticeList(Listing, PlayerView):
    """The player's service messages. Asking for them does not keep a sign-in alive."""

    serializer_class = NoticeSerializer

    def get_queryset(self) -> QuerySet[Notice]:
        return self.player.notices.all()


class Dismiss(PlayerView):
    """Stop showing a notice on the player's pages."""

    @extend_schema(request=None, responses=NoticeSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        notice = get_object_or_404(self.player.notices, id=id)
        notices.dismiss(notice)
        return Response(NoticeSerializer(notice).data)
