from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.request import Request
from rest_framework.response import Response

from casino import terms
from casino.accounts.access import player_or_none
from casino.api.schema import IDEMPOTENCY_KEY
from casino.api.views import Listing, PlayerView, PublicView
from fairness.models import Round
from fairness.rounds import rounds_of
from roulette import prison
from roulette.api import requests, serializers
from roulette.api.filters import RoundFilter
from roulette.models import Table
from roulette.quotes import quote
from roulette.spin import spin
from roulette.tables import find_table


class Tables(Listing, PublicView):
    """The tables of the lobby that take `POST spins/`, in its order."""

    serializer_class = serializers.TableSerializer
    ordering = "id"

    def get_queryset(self) -> QuerySet[Table]:
        return Table.objects.in_lobby().private()


class TableDetail(PublicView):
    """A table with its spots, and the caller's prisoners that wait on it."""

    serializer_class = serializers.TableDetailSerializer

    def get(self, request: Request, slug: str) -> Response:
        table, player = find_table(slug), player_or_none(request)
        prisoners = prison.waiting_at(table, player) if player else []
        return Response(self.get_serializer(table, context={"prisoners": prisoners}).data)


class Quote(PublicView):
    """Expand and merge bets, check them against the table's rules, and say what they return."""

    @extend_schema(request=requests.QuoteRequestSerializer, responses=serializers.QuoteSerializer)
    def post(self, request: Request, slug: str) -> Response:
        body = self.read(requests.QuoteRequestSerializer)
        return Response(serializers.QuoteSerializer(quote(find_table(slug), body["bets"])).data)


class Spins(PlayerView):
    """Play one round."""

    writer = serializers.RoundSerializer()  # shared, as making one copies each of its fields

    @extend_schema(
        parameters=[IDEMPOTENCY_KEY],
        request=requests.SpinRequestSerializer,
        responses={201: serializers.RoundSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        terms.check_page_call(request)
        body = self.read(requests.SpinRequestSerializer)
        round = spin(
            player=self.player,
            slug=slug,
            entries=body["bets"],
            key=self.key,
            server_seed_hash=body.get("server_seed_hash"),
        )
        return Response(self.writer.to_representation(round), 201)


@extend_schema_view(get=extend_schema(parameters=[RoundFilter]))
class Rounds(Listing, PlayerView):
    """The player's hand history."""

    serializer_class = serializers.RoundSerializer
    ordering = "-played_at"

    def get_queryset(self) -> QuerySet[Round]:
        return RoundFilter(data=self.request.query_params).narrow(rounds_of(self.player))


class RoundDetail(PlayerView):
    """One round."""

    serializer_class = serializers.RoundSerializer

    def get(self, request: Request, id: UUID) -> Response:
        return Response(self.get_serializer(get_object_or_404(rounds_of(self.player), id=id)).data)
