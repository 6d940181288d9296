from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.http import HttpRequest, HttpResponse


class Desk(admin.AdminSite):
    site_header = site_title = "Fairwheel"

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Sign in through allauth, whose throttles and second factor Django's own form lacks."""
        response: HttpResponse = secure_admin_login(super().login)(request, extra_context)
        return response
