"""Looking for markers among the players who have been active."""

from datetime import datetime

from django.db import transaction
from django.db.models import Max

from casino.languages.choice import in_english
from casino.lock import locked, time_for
from casino.models import Player
from casino.signals import news_seen
from casino.sweeps import for_each
from responsible_gaming import cases
from responsible_gaming.markers.findings import LOOK_BACK, RULES, Window
from responsible_gaming.models import Marker, Standing, Thresholds

UNPAID = Marker.Kind.UNPAID


def look_at_active_players() -> None:
    """Whatever a player does, or tries, takes their lock, which notes that they have news."""
    for_each(Player.objects.filter(has_news=True), look_at)


def look_at(player: Player) -> None:
    """The looking is done without the lock, so that no spin waits for it."""
    closed = _last_closed(player)
    with in_english():  # a player's own exclusion also comes here
        found = _findings(player, closed, time_for(player))
    open_markers = Marker.objects.filter(case__player=player, case__closed_at=None)
    known = dict(open_markers.values_list("kind", "figures"))
    news = {kind: figures for kind, figures in found.items() if known.get(kind) != figures}
    is_paid = UNPAID not in found and known.get(UNPAID, cases.PAID) != cases.PAID
    with transaction.atomic():
        _note_seen(player)
        if not news and not is_paid:
            return
        with locked(player, is_news=False) as now:
            if _last_closed(player) != closed:
                return  # Staff closed the case meanwhile. That is news, so we shall look again.
            case = cases.raise_markers(player, news, now)
            if is_paid:
                cases.note_paid(case, now)


def _note_seen(player: Player) -> None:
    """A player who has done more since they were read still has news."""
    if Player.objects.filter(pk=player.pk, clock=player.clock).update(has_news=False):
        Standing.objects.filter(player=player).update(markers_clock=player.clock)
        news_seen.send(Player, player=player)


def _findings(player: Player, closed: dict[str, datetime], now: datetime) -> dict[str, str]:
    thresholds, earliest = Thresholds.objects.get(), now - LOOK_BACK
    found = {
        kind: rule(Window(player, max(earliest, closed.get(kind, earliest)), now, thresholds))
        for kind, rule in RULES.items()
    }
    return {kind: figures for kind, figures in found.items() if figures}


def _last_closed(player: Player) -> dict[str, datetime]:
    """When a case was last closed on each kind of marker."""
    markers = Marker.objects.filter(case__player=player, case__closed_at__isnull=False).order_by()
    return dict(markers.values_list("kind").annotate(Max("case__closed_at")))
