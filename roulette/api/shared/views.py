"""Watching a shared table, and putting a slip down at it.

Each view keeps one serializer for all requests, as making one copies each of its fields.
"""

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino import terms, throttles
from casino.accounts.idle import background, background_when_read
from casino.api.views import Listing, PlayerView, PublicView
from fairness.models import SharedSpin
from fairness.shared import spins
from roulette.api.shared import serializers
from roulette.models import Table
from roulette.shared import due
from roulette.shared.placing import place_slip
from roulette.shared.state import seat_of, state_of
from roulette.tables import find_shared_table

__all__ = ["ClosedSpins", "OwnSlip", "SharedTables", "TableState"]

WATCHING = throttles.Rate("watching", 30_000, cache="process")
"""A room full of phones polls from one address."""

_TOTALS = OpenApiParameter(
    "totals", enum=["last"], description="Adds `players` and `stakes`, as at its close, to `last`"
)


class SharedTables(Listing, PublicView):
    """The shared tables of the lobby, in its order."""

    serializer_class = serializers.SharedTableSerializer
    ordering = "id"

    def get_queryset(self) -> QuerySet[Table]:
        return Table.objects.in_lobby().shared()


@background
class TableState(PublicView):
    """The chains, the open spin with everyone's chips, and the last number. Pages poll it."""

    rate = WATCHING
    writer, totals_writer = serializers.StateSerializer(), serializers.StateWithTotalsSerializer()

    @extend_schema(
        operation_id="shared_tables_state",
        parameters=[_TOTALS],
        responses=serializers.StateSerializer,
    )
    def get(self, request: Request, slug: str) -> Response:
        writer = self.totals_writer if request.query_params.get("totals") == "last" else self.writer
        state = writer.to_representation(state_of(find_shared_table(slug)))
        # A proxy may keep it for a second. A browser that did would be a poll behind.
        return Response(state, headers={"Cache-Control": "max-age=0, s-maxage=1"})


@background
class ClosedSpins(Listing, PublicView):
    """The table's closed spins with their seeds, newest first."""

    rate = WATCHING
    serializer_class = serializers.ClosedSpinSerializer
    ordering = "-id"

    def get(self, request: Request, slug: str) -> Response:  # type: ignore[override]
        due.current_spin(find_shared_table(slug).slug)
        return self.list(request)

    def get_queryset(self) -> QuerySet[SharedSpin]:
        return spins.closed_spins(self.kwargs.get("slug", ""))


@background_when_read
class OwnSlip(PlayerView):
    slip_writer, seat_writer = serializers.SlipSerializer(), serializers.OwnSlipSerializer()

    @extend_schema(responses=serializers.OwnSlipSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The player's slip for the open spin, and their latest round at this table."""
        seat = seat_of(self.player, find_shared_table(slug))
        return Response(self.seat_writer.to_representation(seat))

    @extend_schema(request=serializers.SlipRequestSerializer, responses=serializers.SlipSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Replace the player's slip for the open spin. Empty `bets` take the chips back.

        A `version` that is not higher changes nothing, and gets the slip that stands. Besides a
        spin's refusals, there are `no_more_bets` and `slip_elsewhere`.
        """
        body = self.read(serializers.SlipRequestSerializer)
        if body["bets"]:  # chips can always be taken back
            terms.check_page_call(request)
        slip = place_slip(player=self.player, slug=slug, entries=body.pop("bets"), **body)
        return Response(self.slip_writer.to_representation(slip))
