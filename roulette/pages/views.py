from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from casino.accounts.access import player_or_none
from roulette.models import Prisoner, Table
from roulette.nights.seats import nights_under_way
from roulette.pages import paytable
from roulette.rules.settlement import ZeroRule
from roulette.table.wheel import POCKETS
from roulette.tables import find_table


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    tables = [(each, each.rules, paytable.edges(each.rules)) for each in Table.objects.in_lobby()]
    waiting = Prisoner.objects.filter(player=request.user.pk, status=Prisoner.Status.WAITING)
    with_prisoners = set(waiting.values_list("table", flat=True))
    nights = nights_under_way(player) if (player := player_or_none(request)) else []
    context = {"tables": tables, "with_prisoners": with_prisoners, "nights": nights}
    return render(request, "roulette/lobby.html", context)


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    """The whole page or, with `?part=`, what one of the table's windows shows."""
    part = request.GET.get("part")
    fragment = f"#{part}" if part in ("rules", "paytable") else ""
    return render(request, f"roulette/rules.html{fragment}", rules_context(find_table(slug)))


def rules_context(table: Table) -> dict[str, Any]:
    rules = table.rules
    return {
        "table": table,
        "rules": rules,
        "french": rules.zero_rule is not ZeroRule.NONE,
        "lines": paytable.lines(rules),
        "sample_stake": paytable.SAMPLE_STAKE,
        "halved": paytable.halved(rules),
        "edges": paytable.edges(rules),
        "example": paytable.example(rules),
        "calls": paytable.calls(),
        "pockets": POCKETS,
    }
