"""A shared table's state and a slip, as the API takes and gives them."""

from typing import Any

from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from casino.api.fields import Integer, Text, Time
from fairness.api.serializers import ChainSerializer, ReceiptSerializer
from fairness.draw import LARGEST_NONCE
from fairness.models import Slip
from fairness.shared import slips
from fairness.shared.client_seeds import FIRST_SLIP_PATTERN
from roulette.api.requests import QuoteRequestSerializer
from roulette.api.serializers import RoundSerializer, TableSerializer

__all__ = [
    "ClosedSpinSerializer",
    "OwnSlipSerializer",
    "SharedTableSerializer",
    "SlipRequestSerializer",
    "SlipSerializer",
    "StateSerializer",
    "StateWithTotalsSerializer",
]


class SharedTableSerializer(TableSerializer):
    betting_seconds = serializers.IntegerField(help_text="From the first slip to the close")


class OpenSpinSerializer(serializers.Serializer[Any]):
    nonce = serializers.IntegerField()
    server_seed_hash = serializers.CharField()
    opens_at = Time()
    closes_at = Time(allow_null=True, help_text="Null until the first slip")
    players = serializers.IntegerField(help_text="How many have chips down")
    stakes = serializers.DictField(
        child=serializers.IntegerField(), help_text="Everyone's total on each spot"
    )


class ClosedSpinSerializer(serializers.Serializer[Any]):
    nonce = serializers.IntegerField()
    number = serializers.IntegerField()
    server_seed = serializers.CharField()
    server_seed_hash = serializers.CharField()
    client_seed = serializers.CharField()
    anchor = serializers.CharField(source="chain.anchor")
    closed_at = Time()


class StateSerializer(serializers.Serializer[Any]):
    now = Time(help_text="The server's clock, which the countdown follows")
    chain = ChainSerializer()
    next_chain = ChainSerializer(allow_null=True)
    spin = OpenSpinSerializer()
    last = ClosedSpinSerializer(allow_null=True)


class ClosedSpinWithTotalsSerializer(ClosedSpinSerializer):
    players = serializers.IntegerField()
    stakes = serializers.JSONField()


class StateWithTotalsSerializer(StateSerializer):
    """For a page, whose last poll of an open spin comes before that spin's last slips."""

    last = ClosedSpinWithTotalsSerializer(allow_null=True)


class SlipRequestSerializer(QuoteRequestSerializer):
    server_seed_hash = Text(max_length=256, help_text="Names the spin")
    version = Integer(
        min_value=0, max_value=LARGEST_NONCE, help_text="Higher with each change for one spin"
    )
    client_seed = Text(
        required=False,
        allow_null=True,
        validators=[RegexValidator(FIRST_SLIP_PATTERN, gettext_lazy("Give 16 to 64 hex digits."))],
        help_text="It becomes the chain's, if this is the chain's first slip",
    )


class PlacedBetSerializer(serializers.Serializer[Any]):
    spot = serializers.CharField()
    stake = serializers.IntegerField()


class SlipSerializer(serializers.Serializer[Any]):
    bets = PlacedBetSerializer(many=True)
    staked = serializers.IntegerField()
    version = serializers.IntegerField()
    closes_at = Time(source="spin.closes_at", allow_null=True)
    acknowledgement = serializers.SerializerMethodField()

    @extend_schema_field(ReceiptSerializer)
    def get_acknowledgement(self, slip: Slip) -> dict[str, str]:
        return slips.acknowledgement(slip)


class OwnSlipSerializer(serializers.Serializer[Any]):
    slip = SlipSerializer(allow_null=True, help_text="For the open spin")
    round = RoundSerializer(allow_null=True, help_text="The player's latest at this table")
    unplayed = serializers.CharField(
        required=False, help_text="Only while a closed spin's slip cannot be played: its hash"
    )

    def to_representation(self, instance: Any) -> dict[str, Any]:
        seat = super().to_representation(instance)
        if seat["unplayed"] is None:
            del seat["unplayed"]
        return seat
