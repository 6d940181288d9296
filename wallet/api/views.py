from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.accounts.reauthentication import check_password
from casino.api.schema import IDEMPOTENCY_KEY
from casino.api.views import Listing, PlayerView
from wallet import payments, pending
from wallet.api import serializers
from wallet.ledger import wallet_of
from wallet.models import Payment, PayoutAccount, Transfer
from wallet.payouts import accounts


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


class Cancel(PlayerView):
    """Cancel a pending deposit, which frees its allowance. A withdrawal is never cancelled."""

    @extend_schema(request=None, responses=serializers.PaymentSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        payment = get_object_or_404(self.player.payments, pk=id)
        pending.cancel_deposit(payment)
        return Response(serializers.PaymentSerializer(payment).data)


class PayoutAccountView(PlayerView):
    """The bank account that withdrawals go to. A play-money site has none, and answers 404."""

    serializer_class = serializers.PayoutAccountSerializer

    def get(self, request: Request) -> Response:
        accounts.check_site_has_bank()
        return self._answer(accounts.account_of(self.player))

    @extend_schema(request=serializers.PayoutAccountRequestSerializer)
    def put(self, request: Request) -> Response:
        accounts.check_site_has_bank()
        body = self.read(serializers.PayoutAccountRequestSerializer)
        check_password(request._request, self.player, body.pop("password"))
        typed: dict[str, Any] = {name: text or "" for name, text in body.items()}
        return self._answer(accounts.give_account(player=self.player, **typed))

    def _answer(self, account: PayoutAccount | None) -> Response:
        facts = account and {
            "holder": account.holder,
            "iban" if account.is_iban else "account_number": account.account,
            "bank_code": account.bank_code or None,
            "changed_at": account.given_at,
        }
        return Response(self.serializer_class(facts or {}).data)


class Transfers(Listing, PlayerView):
    """The ledger: every movement of the player's money."""

    serializer_class = serializers.TransferSerializer
    ordering = "-number"

    def get_queryset(self) -> QuerySet[Transfer]:
        return self.player.transfers.all()
