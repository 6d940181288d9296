"""The admin site. Django loads it before the models, so it imports its pages late."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, include, path

from casino.accounts.second_factor import demand_second_factor

# Nothing here uses them, and each looks up records on its own terms.
_UNUSED = ("autocomplete", "view_on_site", "password_change_done")


class Desk(admin.AdminSite):
    site_header = site_title = "Fairwheel desk"

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            is_leaving = view == self.logout
            detour = None if is_leaving else demand_second_factor(request)
            return detour or view(request, *args, **kwargs)

        return super().admin_view(guarded, cacheable)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        from casino.brand import profile_for

        name = f"{profile_for(request).shown_name} desk"
        return {**super().each_context(request), "site_header": name, "site_title": name}

    def get_urls(self) -> list[URLPattern | URLResolver]:
        kept = [url for url in super().get_urls() if getattr(url, "name", "") not in _UNUSED]
        own = ("backoffice.desk.urls", "backoffice.desk.brand.urls")
        return [*(path("", include(module)) for module in own), *kept]

    def index(self, request: Any, extra_context: Any = None) -> Any:
        from backoffice.desk.front import front_page

        return front_page(request)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Sign in through allauth, whose throttles and second factor Django's own form lacks."""
        response: HttpResponse = secure_admin_login(super().login)(request, extra_context)
        return response

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        response = super().logout(request, extra_context)
        return redirect("account_login") if response.status_code == 200 else response

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")
