"""allauth's forms for a second factor's code, where a busy count costs the player nothing."""

from allauth.core import context, ratelimit
from allauth.mfa.base import forms as allauth
from django.db import OperationalError

from casino.refusals import Busy


class _CodeForm(allauth.BaseAuthenticateForm):  # type: ignore[misc]
    authenticator = None
    """allauth sets it once the code is found right, and so spent."""

    def clean_code(self) -> str:
        # A dry run, for the same reason as in `AccountAdapter.pre_authenticate`.
        key = f"mfa-auth-user-{self.user.pk}"
        ratelimit.consume(context.request, action="login_failed", key=key, dry_run=True)
        try:
            super().clean_code()
        except (Busy, OperationalError):
            if not self.authenticator:  # otherwise only the clearing of its count failed
                raise
        return str(self.cleaned_data["code"])


class AuthenticateForm(_CodeForm, allauth.AuthenticateForm):  # type: ignore[misc]
    pass


class ReauthenticateForm(_CodeForm, allauth.ReauthenticateForm):  # type: ignore[misc]
    pass
