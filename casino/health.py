"""What a load balancer and Prometheus ask."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from casino import errors
from casino.accounts.idle import background
from casino.monitoring import writable
from casino.monitoring.metrics import exposition
from casino.refusals import Busy, Forbidden, NotFound
from casino.serving import clock_guard
from casino.sweeps import last_sweep_age, overdue_sweeps


@background
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        if problem := clock_guard.problem():
            return errors.answer(request, Busy(problem))
        writable.check()
        return JsonResponse(
            {"status": "ok", "last_sweep_age": last_sweep_age(), "overdue_sweeps": overdue_sweeps()}
        )
    except Error as error:
        return errors.answer(request, errors.as_refusal(error) or Busy())


@background
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise NotFound("Metrics are off. FAIRWHEEL_METRICS_TOKEN turns them on.")
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token, settings.METRICS_TOKEN):
        raise Forbidden("Send the metrics token, as `Authorization: Bearer TOKEN`.")
    return HttpResponse(exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)
