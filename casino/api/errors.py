"""Gives DRF's own errors the shape of every other refusal."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.settings import api_settings

from casino import errors
from casino.refusals import Forbidden, Invalid, NotFound, Refusal


def handle(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    refusal = _translate(error)
    return errors.answer(context["request"], refusal) if refusal else None


def _translate(error: Exception) -> Refusal | None:
    if isinstance(error, exceptions.ValidationError):
        field, problem = _first_problem(error.detail)
        if not field:
            return Invalid(problem)
        return Invalid(
            _("%(field)s: %(problem)s") % {"field": field, "problem": problem}, field=field
        )
    if isinstance(error, Http404 | exceptions.NotFound):
        return NotFound()
    if isinstance(error, exceptions.PermissionDenied):
        return errors.BadCsrfToken()  # the only permission that DRF itself checks here
    if isinstance(error, PermissionDenied):
        return Forbidden()
    if isinstance(error, exceptions.APIException):
        refusal = Invalid(str(error.detail))
        refusal.status = error.status_code
        return refusal
    return errors.as_refusal(error)


def _first_problem(detail: Any, path: str = "") -> tuple[str, str]:
    """The first message in DRF's nested errors, and its place: "bets[2].stake"."""
    if isinstance(detail, str):
        return path.lstrip("."), str(detail)
    pairs = detail.items() if isinstance(detail, dict) else enumerate(detail)
    key, inner = next(pair for pair in pairs if pair[1])
    if (
        isinstance(detail, list) and isinstance(inner, str)
    ) or key == api_settings.NON_FIELD_ERRORS_KEY:
        return _first_problem(inner, path)
    return _first_problem(inner, f"{path}[{key}]" if isinstance(key, int) else f"{path}.{key}")
