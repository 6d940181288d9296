from typing import Any

from rest_framework import serializers

from casino.api.fields import Integer, Text
from fairness import seeds
from fairness.draw import LARGEST_NONCE
from fairness.models import SeedChain, SeedPair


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


class PublicKeySerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    public_key = serializers.CharField(help_text="32 raw bytes, in base64")


class ChainSerializer(serializers.Serializer[Any]):
    anchor = serializers.CharField(help_text="The hash of the chain's first server seed")
    announcement = serializers.CharField(
        allow_null=True, help_text="The public value that staff will enter as the client seed"
    )
    client_seed = serializers.CharField(allow_null=True)
    client_seed_by = serializers.ChoiceField(SeedChain.Chooser.values, allow_null=True)
    statement = ReceiptSerializer(help_text="Signs the anchor and the announcement")


class HistorySerializer(serializers.Serializer[Any]):
    format = serializers.CharField()
    version = serializers.IntegerField()
    keys = PublicKeySerializer(many=True)
    chains = ChainSerializer(
        many=True, required=False, help_text="In version 2: those of its shared rounds and slips"
    )
    receipts = ReceiptSerializer(many=True, help_text="Oldest first")
    head = ReceiptSerializer(help_text="Signs the number of receipts, and the last one's hash")


class ExcerptSerializer(HistorySerializer):
    skipped = serializers.IntegerField(help_text="How many receipts come before the first one here")
