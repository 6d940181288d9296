from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from casino import joining


@require_safe
def join(request: HttpRequest, token: str) -> HttpResponse:
    joining.present(request, token)
    return redirect("account_signup")
