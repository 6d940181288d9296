"""The front page: what is wrong, what is waiting, and the way into each job."""

from collections.abc import Iterator

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import urlencode

from backoffice.desk import background, cells, due, jobs
from backoffice.desk.brand import set_up_list
from backoffice.desk.pages import StaffRequest, list_url, reading, show, url_of
from backoffice.models import AuditRun, Right
from backoffice.roles import holders, may
from backoffice.search import as_uuid, players_matching
from casino.lock import players_ahead
from casino.models import Player
from fairness.models import Round

SWEEPS_LATE = background.SWEEPS_LATE
AUDIT_STUCK = AuditRun.STUCK_AFTER

_CLOCKS_NAMED = 20
_PAIRS = {"Compliance": Right.PROTECT_PLAYERS, "Finance": Right.MOVE_MONEY}


def front_page(request: StaffRequest) -> HttpResponse:
    audit = AuditRun.objects.order_by("pk").last()  # a wrong clock can date one ahead
    work = background.background_work()
    ahead = players_ahead().order_by("pk")
    staffed = {role: holders(right).count() >= 2 for role, right in _PAIRS.items()}
    return show(
        request,
        "front",
        "Front page",
        is_front_page=True,
        alarms=[*work.alarms(), *_alarms(audit)],
        background=work,
        clocks_ahead=ahead.count(),
        named_ahead=ahead[:_CLOCKS_NAMED] if may(request.user, Right.FIND_PLAYERS) else [],
        short_of_staff=[role for role, has_two in staffed.items() if not has_two],
        set_up=set_up_list(work, staffed) if request.user.is_superuser else None,
        jobs=jobs.open_to(request.user),
        **due.due_list(request, due.ON_THE_FRONT_PAGE),
    )


def _alarms(audit: AuditRun | None) -> Iterator[str]:
    now = timezone.now()
    if audit and audit.fault_count:
        yield f"The audit of {cells.when(audit.started_at)} failed. Finance can read its faults."
    elif audit and not audit.finished_at and now - audit.started_at > AUDIT_STUCK:
        yield f"The audit of {cells.when(audit.started_at)} did not finish."


class _Search(forms.Form):
    q = forms.CharField(max_length=200)


@reading(Right.FIND_PLAYERS)
def find(request: StaffRequest) -> HttpResponse:
    """Straight to the round or the one player that is meant, and otherwise to the list."""
    search = _Search(request.GET)
    if not search.is_valid():
        return redirect(list_url(Player))
    term = search.cleaned_data["q"]
    if (id := as_uuid(term)) and (round := Round.objects.filter(pk=id).first()):
        return redirect(url_of(round))
    found = players_matching(term)[:2]
    if len(found) == 1:
        return redirect(url_of(found[0]))
    return redirect(f"{list_url(Player)}?{urlencode({'q': term})}")
