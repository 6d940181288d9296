from typing import Any

from rest_framework import serializers

from casino.api.fields import Amount, Text, Time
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
    is_being_checked = serializers.BooleanField(
        required=False, help_text="Only a pending withdrawal has this."
    )

    def to_representation(self, payment: Payment) -> dict[str, Any]:
        data: dict[str, Any] = super().to_representation(payment)
        if not payment.is_waiting_withdrawal:
            del data["is_being_checked"]
        return data


class PaymentWithBalanceSerializer(PaymentSerializer):
    balance = serializers.IntegerField()


class PayoutAccountRequestSerializer(serializers.Serializer[Any]):
    """With `iban`, or with `account_number` and `bank_code`."""

    holder = Text(max_length=140)
    iban = Text(max_length=80, required=False, allow_blank=True, allow_null=True)
    account_number = Text(max_length=80, required=False, allow_blank=True, allow_null=True)
    bank_code = Text(max_length=80, required=False, allow_blank=True, allow_null=True)
    password = Text(trim_whitespace=False)


class PayoutAccountSerializer(serializers.Serializer[Any]):
    """What the account does not have is null. Until one is given, everything is."""

    holder = serializers.CharField(allow_null=True)
    iban = serializers.CharField(allow_null=True)
    account_number = serializers.CharField(allow_null=True)
    bank_code = serializers.CharField(allow_null=True)
    changed_at = Time(allow_null=True)


class TransferSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    kind = serializers.ChoiceField(Transfer.Kind.values)
    source = serializers.ChoiceField(Account.values)  # type: ignore[assignment]
    target = serializers.ChoiceField(Account.values)
    amount = serializers.IntegerField()
    balance_after = serializers.IntegerField()
    created_at = Time()
