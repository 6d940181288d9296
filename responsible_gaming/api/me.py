"""Who is signed in, and whether they can play."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino import terms
from casino.accounts.idle import background
from casino.api.views import PlayerView
from casino.languages.choice import language_of
from casino.models import Player
from responsible_gaming.guards import obstacles_to_play


class ObstacleSerializer(serializers.Serializer[Any]):
    """The refusal that a spin would get, with any further keys that it has, such as `until`."""

    code = serializers.CharField()
    message = serializers.CharField()


class MeSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="public_id")
    email = serializers.EmailField()
    name = serializers.CharField(source="get_full_name")
    language = serializers.SerializerMethodField()
    obstacles = serializers.SerializerMethodField()

    def get_language(self, player: Player) -> str:
        return language_of(player)

    @extend_schema_field(ObstacleSerializer(many=True))
    def get_obstacles(self, player: Player) -> list[dict[str, Any]]:
        return [each.as_json() for each in (*obstacles_to_play(player), *terms.obstacles(player))]


@background
class Me(PlayerView):
    """The account, and what stands in the way of play. Asking does not keep a sign-in alive."""

    serializer_class = MeSerializer

    def get(self, request: Request) -> Response:
        return Response(MeSerializer(self.player).data)
