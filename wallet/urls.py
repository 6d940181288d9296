from django.urls import path

from wallet import views
from wallet.payouts.views import payout_account

app_name = "wallet"
urlpatterns = [
    path("wallet/", views.home, name="home"),
    path("wallet/statement.csv", views.statement_csv, name="statement_csv"),
    path("wallet/payout-account/", payout_account, name="payout_account"),
    path("wallet/payments/<uuid:id>/cancel/", views.cancel, name="cancel"),
]
