"""The pages that belong to no list."""

from django.contrib import admin
from django.urls import path

from backoffice.desk import books, front, regulator

_staff_only = admin.site.admin_view

urlpatterns = [
    path("find/", _staff_only(front.find), name="find"),
    path("reconciliation/", _staff_only(books.reconcile_day), name="reconciliation"),
    path("regulator/", _staff_only(regulator.site_totals), name="regulator"),
    path("regulator/totals.csv", _staff_only(regulator.site_totals_csv), name="totals_csv"),
]
