"""The site's routes. The apps are included by name, so that `casino` imports none of them."""

from django.contrib import admin
from django.urls import include, path

from casino import health
from casino.accounts import views as accounts
from casino.joining import views as joining
from casino.languages import views as languages

urlpatterns = [
    path("api/v1/", include("casino.api.urls")),  # first, since routes are tried in turn
    path("", include("roulette.urls")),
    path("", include("responsible_gaming.urls")),
    path("", include("wallet.urls")),
    path("", include("fairness.urls")),
    path("accounts/", accounts.account, name="account"),
    path("accounts/owner/<str:token>/", accounts.become_owner, name="owner"),
    path("accounts/download/", accounts.start_download, name="download"),
    # These stand in for allauth's own.
    path("accounts/signup/", joining.SignUp.as_view(), name="account_signup"),
    path("accounts/email/", accounts.EmailView.as_view(), name="account_email"),
    path("accounts/inactive/", accounts.inactive, name="account_inactive"),
    path("accounts/", include("allauth.urls")),
    path("join/<slug:token>/", joining.join, name="join"),
    path("", include("casino.brand.urls")),
    path("", include("casino.terms.urls")),
    path("language/", languages.switch, name="language"),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz, name="healthz"),
    path("metrics", health.metrics, name="metrics"),
]

handler400 = "casino.errors.bad_request"
handler403 = "casino.errors.forbidden"
handler404 = "casino.errors.not_found"
handler500 = "casino.errors.server_error"
