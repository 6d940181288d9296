from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from casino.brand import profile_for
from roulette.verifier.offline import offline_verifier


@require_safe
def verifier(request: HttpRequest) -> HttpResponse:
    page, policy = offline_verifier(profile_for(request).shown_name)
    # The middleware leaves a response that has a policy of its own as it is.
    headers = {"Content-Security-Policy": f"{policy}; frame-ancestors 'none'"}
    return HttpResponse(page, headers=headers)
