"""The pages that belong to no list."""

from django.contrib import admin
from django.urls import path

from backoffice.desk import books, checks, due, front, regulator
from backoffice.desk.alerts import alerts_page
from backoffice.desk.limits import register, review, several, site_caps
from backoffice.desk.overview.page import overview_csv, overview_page
from backoffice.desk.payouts import holds, queue

_staff_only = admin.site.admin_view

urlpatterns = [
    path("find/", _staff_only(front.find), name="find"),
    path("due/", _staff_only(due.due_page), name="due"),
    path("limits/", _staff_only(register.register_page), name="limits"),
    path("limits/export/", _staff_only(register.register_csv), name="limits_csv"),
    path("limits/cap/", _staff_only(several.cap_several), name="cap_limits"),
    path(
        "limits/<int:pk>/<slug:kind>/<slug:period>/",
        _staff_only(review.review_page),
        name="review_limit",
    ),
    path("caps/", _staff_only(site_caps.caps_page), name="site_caps"),
    path("caps/set/", _staff_only(site_caps.set_cap), name="set_site_cap"),
    path("caps/<int:pk>/approve/", _staff_only(site_caps.approve), name="approve_site_cap"),
    path("caps/<int:pk>/reject/", _staff_only(site_caps.reject), name="reject_site_cap"),
    path("checks/", _staff_only(checks.checks_page), name="checks"),
    path("payouts/", _staff_only(queue.payouts_page), name="payouts"),
    path("payouts/account/", _staff_only(queue.set_site_account), name="site_account"),
    path("payouts/checked/", _staff_only(queue.confirm_checked), name="payouts_checked"),
    path("payouts/rules/", _staff_only(holds.change_rules), name="hold_rules"),
    path("reconciliation/", _staff_only(books.reconcile_day), name="reconciliation"),
    path("overview/", _staff_only(overview_page), name="overview"),
    path("overview/overview.csv", _staff_only(overview_csv), name="overview_csv"),
    path("alerts/", _staff_only(alerts_page), name="alerts"),
    path("regulator/", _staff_only(regulator.site_totals), name="regulator"),
    path("regulator/totals.csv", _staff_only(regulator.site_totals_csv), name="totals_csv"),
    path("regulator/rows/", _staff_only(regulator.figure_rows), name="figure"),
    path("regulator/rows.csv", _staff_only(regulator.figure_csv), name="figure_csv"),
]
