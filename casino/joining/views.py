from typing import Any

from allauth.account.views import SignupView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from casino import joining, throttles

PARTY_SIGN_UPS = throttles.Rate("party-sign-ups", 180)
"""A room of sixty behind one address, each with three tries at the form."""


@require_safe
def join(request: HttpRequest, token: str) -> HttpResponse:
    joining.present(request, token)
    return redirect("account_signup")


class SignUp(SignupView):  # type: ignore[misc]
    """allauth's page. A party has a wider throttle of its own, and does not use up the usual."""

    @method_decorator([sensitive_post_parameters(), never_cache])
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not (party := joining.party_of(request)):
            return super().dispatch(request, *args, **kwargs)
        if request.method == "POST":
            throttles.throttle(request, PARTY_SIGN_UPS)
        self.success_url = party.path
        return super(SignupView, self).dispatch(request, *args, **kwargs)  # past its throttle
