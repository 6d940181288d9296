from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino import throttles
from casino.api.views import Listing, PlayerView, PublicView
from casino.refusals import NotFound
from fairness import export, seeds
from fairness.api import serializers
from fairness.draw import commitment, draw, draw_float
from fairness.models import SeedPair


class Seeds(PlayerView):
    """The seeds in play. The server seeds show only as their hashes."""

    serializer_class = serializers.ActiveSeedsSerializer

    def get(self, request: Request) -> Response:
        return Response(self.get_serializer(seeds.active_pair(self.player)).data)


class Rotate(PlayerView):
    """Reveal the server seed in play, and go on with the next one and a new client seed."""

    @extend_schema(
        request=serializers.RotationRequestSerializer, responses=serializers.RotationSerializer
    )
    def post(self, request: Request) -> Response:
        body = self.read(serializers.RotationRequestSerializer)
        rotation = seeds.rotate(player=self.player, **body)
        return Response(serializers.RotationSerializer(rotation).data)


class Revealed(Listing, PlayerView):
    """The server seeds that have been revealed."""

    serializer_class = serializers.RevealedSeedsSerializer

    def get_queryset(self) -> QuerySet[SeedPair]:
        return self.player.seed_pairs.filter(revealed_at__isnull=False)


class Verify(PublicView):
    """Work out a draw from its seeds, which may be another site's."""

    rate = throttles.VERIFY

    @extend_schema(request=serializers.DrawRequestSerializer, responses=serializers.DrawSerializer)
    def post(self, request: Request) -> Response:
        body = self.read(serializers.DrawRequestSerializer)
        claimed = body.pop("server_seed_hash", None)
        actual = commitment(body["server_seed"])
        return Response(
            {
                "server_seed_hash": actual,
                "hash_matches": claimed.lower() == actual if claimed else None,
                "float": draw_float(**body),
                "number": draw(**body),
            }
        )


class Export(PlayerView):
    """The whole signed history, as a file for `fairwheel verify` or the offline verifier."""

    rate = throttles.EXPORT

    @extend_schema(operation_id="export_history", responses=serializers.HistorySerializer)
    def get(self, request: Request) -> StreamingHttpResponse:
        return export.as_download(self.player)


class Excerpt(PlayerView):
    """The signed history since that server seed became active."""

    rate = throttles.Rate("excerpt", 120)

    @extend_schema(operation_id="export_excerpt", responses=serializers.ExcerptSerializer)
    def get(self, request: Request, server_seed_hash: str) -> StreamingHttpResponse:
        pair = self.player.seed_pairs.filter(server_seed_hash=server_seed_hash.lower()).first()
        if pair is None:
            raise NotFound
        return StreamingHttpResponse(export.excerpt(pair), content_type="application/json")
