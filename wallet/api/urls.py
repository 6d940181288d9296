from django.urls import path

from wallet.api import views

urlpatterns = [
    path("wallet/", views.WalletView.as_view(), name="wallet"),
    path("wallet/deposits/", views.Deposits.as_view(), name="deposits"),
    path("wallet/withdrawals/", views.Withdrawals.as_view(), name="withdrawals"),
    path("wallet/payments/", views.Payments.as_view(), name="payments"),
    path("wallet/payments/<uuid:id>/cancel/", views.Cancel.as_view(), name="cancel_payment"),
    path("wallet/payout-account/", views.PayoutAccountView.as_view(), name="payout_account"),
    path("wallet/transfers/", views.Transfers.as_view(), name="transfers"),
]
