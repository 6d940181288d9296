from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from casino.accounts.idle import background
from casino.refusals import Busy
from casino.sweeps import last_sweep_age


@background
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        return JsonResponse({"status": "ok", "last_sweep_age": last_sweep_age()})
    except (DatabaseError, InterfaceError):
        busy = Busy()
        return JsonResponse(
            busy.as_json(), status=busy.status, headers={"Retry-After": busy.retry_after}
        )
