from typing import Any

from rest_framework import serializers

from casino.api.fields import Integer, Text
from fairness import seeds
from fairness.models import SeedPair

LARGEST_NONCE = 2**53 - 1  # the largest whole number that JavaScript holds exactly


class ReceiptSerializer(serializers.Serializer[Any]):
    payload = serializers.CharField()
    signature = serializers.CharField()
    key_id = serializers.CharField()


class ActiveSeedsSerializer(serializers.Serializer[Any]):
    server_seed_hash = serializers.CharField()
    client_seed = serializers.CharField()
    client_seed_by = serializers.ChoiceField(SeedPair.Chooser.values)
    nonce = serializers.SerializerMethodField(help_text="The next round's")
    next_server_seed_hash = serializers.CharField()
    receipt = ReceiptSerializer(help_text="The signed commitment to these seeds")

    def get_nonce(self, pair: SeedPair) -> int:
        return seeds.next_nonce(pair)


class RevealedSeedsSerializer(serializers.Serializer[Any]):
    server_seed = serializers.CharField()
    server_seed_hash = serializers.CharField()
    client_seed = serializers.CharField()
    rounds = serializers.IntegerField(source="round_count")


class RotationRequestSerializer(serializers.Serializer[Any]):
    client_seed = Text(help_text="1 to 64 printable ASCII characters")
    next_server_seed_hash = Text(max_length=256)


class RotationSerializer(serializers.Serializer[Any]):
    revealed = RevealedSeedsSerializer()
    active = ActiveSeedsSerializer()
    receipt = ReceiptSerializer(source="active.receipt")


class DrawRequestSerializer(serializers.Serializer[Any]):
    server_seed = Text(max_length=256)
    client_seed = Text(max_length=256)
    nonce = Integer(min_value=0, max_value=LARGEST_NONCE)
    server_seed_hash = Text(max_length=256, required=False, allow_null=True, allow_blank=True)


class DrawSerializer(serializers.Serializer[Any]):
    server_seed_hash = serializers.CharField()
    hash_matches = serializers.BooleanField(allow_null=True)
    float = serializers.FloatField()
    number = serializers.IntegerField()
