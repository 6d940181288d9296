"""Under an https address, staff work only in a sign-in that has shown a second factor."""

from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
from django.utils.http import urlencode
from django.utils.translation import gettext as _

_SHOWN = "second_factor_shown"


def note_shown(request: HttpRequest, user: Any) -> None:
    request.session[_SHOWN] = user.pk


def demand_second_factor(request: HttpRequest) -> HttpResponse | None:
    """Where a member of staff has to go first, if anywhere."""
    if not settings.STAFF_MFA_REQUIRED:
        return None
    from allauth.mfa.utils import is_mfa_enabled  # it needs the models, unlike the admin site

    if not is_mfa_enabled(request.user, ["totp"]):
        messages.info(request, _("Staff need an authenticator app. Set one up to open the desk."))
        return redirect("mfa_activate_totp")
    if request.session.get(_SHOWN) == request.user.pk:
        return None
    # This sign-in is older than the authenticator, so it rests on the password alone.
    auth.logout(request)
    messages.info(request, _("Sign in again, with your authenticator app."))
    query = urlencode({"next": request.get_full_path()})
    return redirect(f"{resolve_url(settings.LOGIN_URL)}?{query}")
