from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino import throttles
from casino.accounts.idle import background
from casino.api.views import Listing, PlayerView
from casino.lock import time_for
from responsible_gaming import breaks, limits, reality_checks
from responsible_gaming.api import serializers
from responsible_gaming.api.serializers import LimitSerializer, PlaySessionSerializer
from responsible_gaming.bars import bars_of, stretches_of
from responsible_gaming.models import Break
from responsible_gaming.usage import limits_of


class Limits(PlayerView):
    """The limits that are set. There are twelve at most, so they fit on one page."""

    @extend_schema(responses=serializers.LimitListSerializer)
    def get(self, request: Request) -> Response:
        uses = limits_of(self.player, time_for(self.player))
        newest_first = sorted(uses, key=lambda use: -use.limit.pk)
        return Response({"results": LimitSerializer(newest_first, many=True).data, "next": None})


class SetLimit(PlayerView):
    """A first or lower limit applies at once. A higher one, or removal, waits to be confirmed."""

    rate = None

    @extend_schema(request=serializers.LimitRequestSerializer, responses=LimitSerializer)
    def put(self, request: Request, kind: str, period: str) -> Response:
        amount = self.read(serializers.LimitRequestSerializer)["amount"]
        own = self.player.limits.filter(kind=kind, period=period).values_list("amount", flat=True)
        if limits.is_looser(amount, than=own.first()):
            throttles.throttle(request, throttles.REQUESTS)
        use = limits.set_limit(player=self.player, kind=kind, period=period, amount=amount)
        return Response(LimitSerializer(use).data)


class ConfirmLimit(PlayerView):
    """Make a pending increase or removal apply, once its wait is over."""

    @extend_schema(request=None, responses=LimitSerializer)
    def post(self, request: Request, kind: str, period: str) -> Response:
        use = limits.confirm_increase(player=self.player, kind=kind, period=period)
        return Response(LimitSerializer(use).data)


class Breaks(Listing, PlayerView):
    rate = None
    serializer_class = serializers.BreakRecordSerializer
    ordering = "-started_at"

    def get_queryset(self) -> QuerySet[Break]:
        return self.player.breaks.all()

    @extend_schema(responses=serializers.BreakRecordSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Every break that the player has had, with no word of staff's reasons."""
        throttles.throttle(request, throttles.REQUESTS)
        page = self.paginate_queryset(self.get_queryset()) or []
        stretches = {each.taken.pk: each for each in stretches_of(self.player)}
        listed = serializers.BreakRecordSerializer(
            [stretches[each.pk] for each in page], many=True, context={"now": time_for(self.player)}
        )
        return self.get_paginated_response(listed.data)

    @extend_schema(
        request=serializers.BreakRequestSerializer, responses={201: serializers.BreakSerializer}
    )
    def post(self, request: Request) -> Response:
        """Take a break. It starts at once, and nothing shortens it."""
        body = self.read(serializers.BreakRequestSerializer)
        if body["kind"] == Break.Kind.TIME_OUT:
            taken = breaks.time_out(player=self.player, hours=body["hours"])
        else:
            taken = breaks.self_exclude(player=self.player, months=body["months"])
        until = bars_of(self.player, taken.started_at).until(taken.kind)
        answer = {"kind": taken.kind, "started_at": taken.started_at, "until": until}
        return Response(serializers.BreakSerializer(answer).data, 201)


@background
class PlaySessionView(PlayerView):
    """The play session and its reality check. Asking does not keep a sign-in alive."""

    serializer_class = PlaySessionSerializer

    def get(self, request: Request) -> Response:
        play = reality_checks.play_of(self.player, time_for(self.player))
        return Response(PlaySessionSerializer(play).data)


class Interval(PlayerView):
    """How often a check falls due. During a session, a longer interval waits for the next one."""

    @extend_schema(request=serializers.IntervalSerializer, responses=PlaySessionSerializer)
    def put(self, request: Request) -> Response:
        body = self.read(serializers.IntervalSerializer)
        play = reality_checks.set_interval(player=self.player, **body)
        return Response(PlaySessionSerializer(play).data)


class Acknowledge(PlayerView):
    """Answer the reality check that is due."""

    @extend_schema(request=None, responses=PlaySessionSerializer)
    def post(self, request: Request) -> Response:
        return Response(PlaySessionSerializer(reality_checks.acknowledge(player=self.player)).data)
