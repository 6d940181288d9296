from django.urls import path

from wallet import views

app_name = "wallet"
urlpatterns = [
    path("wallet/", views.home, name="home"),
    path("wallet/statement.csv", views.statement_csv, name="statement_csv"),
]
