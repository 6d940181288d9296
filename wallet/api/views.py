from collections.abc import Callable

from django.conf import settings
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.schema import IDEMPOTENCY_KEY
from casino.api.views import Listing, PlayerView
from wallet import payments
from wallet.api import serializers
from wallet.ledger import wallet_of
from wallet.models import Payment, Transfer


class WalletView(PlayerView):
    """The balance, and the money that waits on tables as prisoners."""

    serializer_class = serializers.WalletSerializer

    def get(self, request: Request) -> Response:
        wallet = wallet_of(self.player)
        return Response(
            {"currency": settings.CURRENCY, "balance": wallet.balance, "on_table": wallet.on_table}
        )


class NewPayment(PlayerView):
    service: Callable[..., Payment]

    @extend_schema(
        parameters=[IDEMPOTENCY_KEY],
        request=serializers.PaymentRequestSerializer,
        responses={201: serializers.PaymentWithBalanceSerializer},
    )
    def post(self, request: Request) -> Response:
        body = self.read(serializers.PaymentRequestSerializer)
        payment = self.service(player=self.player, key=self.key, **body)
        balance = wallet_of(self.player).balance
        return Response({**serializers.PaymentSerializer(payment).data, "balance": balance}, 201)


class Deposits(NewPayment):
    """Deposit. With the bank cashier it is pending until staff confirm the money."""

    service = staticmethod(payments.deposit)


class Withdrawals(NewPayment):
    """Withdraw. The amount leaves the balance at once, and never returns to it."""

    service = staticmethod(payments.withdraw)


class Payments(Listing, PlayerView):
    """Deposits and withdrawals."""

    serializer_class = serializers.PaymentSerializer

    def get_queryset(self) -> QuerySet[Payment]:
        return self.player.payments.all()


class Transfers(Listing, PlayerView):
    """The ledger: every movement of the player's money."""

    serializer_class = serializers.TransferSerializer
    ordering = "-number"

    def get_queryset(self) -> QuerySet[Transfer]:
        return self.player.transfers.all()
