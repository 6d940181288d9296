from typing import Any

from rest_framework import serializers

from casino.api.fields import Amount, Time
from wallet.models import Account, Payment, Transfer


class WalletSerializer(serializers.Serializer[Any]):
    currency = serializers.CharField()
    balance = serializers.IntegerField()
    on_table = serializers.IntegerField()


class PaymentRequestSerializer(serializers.Serializer[Any]):
    amount = Amount()


class PaymentSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    kind = serializers.ChoiceField(Payment.Kind.values)
    amount = serializers.IntegerField()
    status = serializers.ChoiceField(Payment.Status.values)
    reference = serializers.CharField()
    created_at = Time()


class PaymentWithBalanceSerializer(PaymentSerializer):
    balance = serializers.IntegerField()


class TransferSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    kind = serializers.ChoiceField(Transfer.Kind.values)
    source = serializers.ChoiceField(Account.values)  # type: ignore[assignment]
    target = serializers.ChoiceField(Account.values)
    amount = serializers.IntegerField()
    balance_after = serializers.IntegerField()
    created_at = Time()
