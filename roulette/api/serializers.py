"""Tables, quotes and rounds, as the API gives them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from casino.api.fields import Time
from fairness.api.serializers import ReceiptSerializer
from fairness.models import Round
from roulette.models import Table
from roulette.rules.settlement import Outcome, ZeroRule
from roulette.rules.spots import Kind
from roulette.rules.wheel import Colour, colour
from roulette.wins import is_win


class TableSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField(source="shown_name")
    status = serializers.ChoiceField(Table.Status.values)
    zero_rule = serializers.ChoiceField([rule.value for rule in ZeroRule])
    chips = serializers.ListField(child=serializers.IntegerField())
    default_chip = serializers.IntegerField()
    max_total = serializers.IntegerField()


class SpotSerializer(serializers.Serializer[Any]):
    spot = serializers.CharField()
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    numbers = serializers.ListField(child=serializers.IntegerField())
    min = serializers.IntegerField()
    max = serializers.IntegerField()


class WaitingPrisonerSerializer(serializers.Serializer[Any]):
    round = serializers.CharField()
    spot = serializers.CharField()
    stake = serializers.IntegerField()
    depth = serializers.IntegerField()


class TableDetailSerializer(TableSerializer):
    spots = serializers.SerializerMethodField()
    prisoners = serializers.SerializerMethodField()

    @extend_schema_field(SpotSerializer(many=True))
    def get_spots(self, table: Table) -> list[dict[str, Any]]:
        rules = table.rules
        return [
            {
                "spot": spot.id,
                "kind": spot.kind,
                "numbers": sorted(spot.numbers),
                "min": rules.min_stake,
                "max": rules.maximum(spot),
            }
            for spot in rules.spots
        ]

    @extend_schema_field(WaitingPrisonerSerializer(many=True))
    def get_prisoners(self, table: Table) -> list[dict[str, Any]]:
        return [prisoner.as_json() for prisoner in self.context["prisoners"]]


class QuotedBetSerializer(serializers.Serializer[Any]):
    spot = serializers.CharField(source="spot.id")
    stake = serializers.IntegerField()


class QuoteSerializer(serializers.Serializer[Any]):
    bets = QuotedBetSerializer(many=True)
    staked = serializers.IntegerField()
    returns = serializers.ListField(
        child=serializers.IntegerField(), help_text="What comes back at once on 0, 1 … 36"
    )


class SettledBetSerializer(serializers.Serializer[Any]):
    spot = serializers.CharField()
    stake = serializers.IntegerField()
    returned = serializers.IntegerField()
    outcome = serializers.ChoiceField([outcome.value for outcome in Outcome])


class SettledPrisonerSerializer(SettledBetSerializer, WaitingPrisonerSerializer):
    pass


class VoidSerializer(serializers.Serializer[Any]):
    at = Time()
    amount = serializers.IntegerField(help_text="Above 0 to the player, below 0 taken back")
    shortfall = serializers.IntegerField()


@extend_schema_field(SettledBetSerializer(many=True))
class StoredBets(serializers.ReadOnlyField):
    pass


@extend_schema_field(SettledPrisonerSerializer(many=True))
class StoredPrisoners(serializers.ReadOnlyField):
    pass


class RoundSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    table = serializers.CharField()
    shared = serializers.BooleanField(source="is_shared", help_text="Played at a shared table")
    played_at = Time()
    number = serializers.IntegerField()
    colour = serializers.SerializerMethodField()
    bets = StoredBets()
    prisoners = StoredPrisoners()
    staked = serializers.IntegerField()
    returned = serializers.IntegerField()
    net = serializers.IntegerField()
    won = serializers.SerializerMethodField(
        help_text="Its own bets returned more than they cost, and it is not void"
    )
    balance = serializers.IntegerField()
    server_seed_hash = serializers.CharField(source="seeds.server_seed_hash")
    client_seed = serializers.CharField(source="seeds.client_seed")
    nonce = serializers.IntegerField()
    server_seed = serializers.CharField(source="seeds.server_seed", allow_null=True)
    void = VoidSerializer(allow_null=True)
    receipt = ReceiptSerializer()

    def get_colour(self, round: Round) -> Colour:
        return colour(round.number)

    def get_won(self, round: Round) -> bool:
        return is_win(round)
