"""What every page of the desk shares."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from backoffice.models import Right
from backoffice.roles import require
from casino.models import Player

P = ParamSpec("P")


class StaffRequest(HttpRequest):
    """A request that the admin site has let in."""

    user: Player


View = Callable[Concatenate[StaffRequest, P], HttpResponseBase]


def reading(right: Right) -> Callable[[View[P]], View[P]]:
    """For a page that only shows things, to those who hold the right."""

    def decorate(view: View[P]) -> View[P]:
        @wraps(view)
        def checked(
            request: StaffRequest, /, *args: P.args, **kwargs: P.kwargs
        ) -> HttpResponseBase:
            require(request.user, right)
            return view(request, *args, **kwargs)

        return require_safe(checked)

    return decorate


def show(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    frame = admin.site.each_context(request)
    return render(request, f"backoffice/{template}.html", {**frame, "title": title, **context})


def url_of(record: Model, page: str = "change") -> str:
    """A record's page. The admin calls the main one "change", though here it changes nothing."""
    options = record._meta
    return reverse(f"admin:{options.app_label}_{options.model_name}_{page}", args=[record.pk])


def list_url(model: type[Model]) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
