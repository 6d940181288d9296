"""Filling in the register's rows. Each function takes the same queries for any number of them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from django.db.models import Exists, Max, OuterRef, Q
from django.db.models.expressions import RawSQL

from backoffice.limits.register import Row
from backoffice.models import Contact, LimitReview
from backoffice.play_figures import net_since
from casino.models import Player
from casino.sql import among_ids
from responsible_gaming.meters import deposits_in, used_by
from responsible_gaming.models import Conversation, LimitChange, Marker, SiteCap
from responsible_gaming.periods import Span

Event = LimitChange.Event
Filler = Callable[[Sequence[Row], datetime], None]

RECENT = timedelta(days=30)


def add_use(rows: Sequence[Row], now: datetime) -> None:
    for row, used in zip(rows, used_by([row.key for row in rows], now), strict=True):
        row.used = used


def add_net(rows: Sequence[Row], now: datetime) -> None:
    players = Player.objects.filter(pk__in=_ids(rows))
    nets = dict(players.values_list("pk", net_since(now - RECENT, player="pk")))
    for row in rows:
        row.net = nets[row.player_id]


def add_deposits(rows: Sequence[Row], now: datetime) -> None:
    recent = {"recent": Span(now - RECENT, now + RECENT)}
    deposits = deposits_in(recent, list({row.player_id for row in rows}), now)
    for row in rows:
        row.deposited = deposits[row.player_id].get("recent", 0)


def add_last_change(rows: Sequence[Row], now: datetime) -> None:
    """A request that has come to nothing yet is no change."""
    events = (Event.SET, Event.LOWERED, Event.RAISED, Event.CAPPED)
    changes = LimitChange.objects.filter(player__in=_ids(rows), event__in=events)
    latest = changes.values_list("player", "kind", "period").annotate(Max("at"))
    own = {(id, kind, period): at for id, kind, period, at in latest}
    for_all = {cap.key: cap.at for cap in SiteCap.objects.order_by("pk")}
    for row in rows:
        times = own.get(row.key), for_all[row.site_cap.key] if row.site_cap else None
        row.changed_at = max(filter(None, times), default=None)


def add_next_review(rows: Sequence[Row], now: datetime) -> None:
    """All that filtering and sorting need of `add_review`, at a fraction of its cost."""
    contacted = Contact.objects.filter(player=OuterRef("player"), at__gt=OuterRef("at"))
    # The answer to a player's own question is not the contact that a review asked for.
    contacted = contacted.filter(
        Q(message=None) | Q(message__conversation__kind=Conversation.Kind.FROM_STAFF)
    )
    reviews = LimitReview.objects.current().filter(player__in=_ids(rows))
    owed = reviews.filter(~Exists(contacted), decision=LimitReview.Decision.CONTACT)
    to_contact = set(owed.values_list("player", "kind", "period"))
    dates = reviews.values_list("player", "kind", "period", "next_on")
    due = {(id, kind, period): day for id, kind, period, day in dates}
    for row in rows:
        row.next_review_on, row.awaits_contact = due.get(row.key), row.key in to_contact


def add_review(rows: Sequence[Row], now: datetime) -> None:
    reviews = LimitReview.objects.current().filter(player__in=_ids(rows)).defer("note")
    found = {(each.player_id, each.kind, each.period): each for each in reviews}
    for row in rows:
        row.review = found.get(row.key)


def add_markers(rows: Sequence[Row], now: datetime) -> None:
    raised = Marker.objects.filter(case__player__in=_ids(rows), case__closed_at=None)
    found = defaultdict(list)
    for marker in raised.select_related("case"):
        found[marker.case.player_id].append(marker)
    for row in rows:
        row.markers = found[row.player_id]


def add_player(rows: Sequence[Row], now: datetime) -> None:
    players = Player.objects.filter(pk__in=_ids(rows)).only("email", "first_name", "last_name")
    found = {player.pk: player for player in players}
    for row in rows:
        row.player = found[row.player_id]


def add_all(rows: Sequence[Row], now: datetime) -> None:
    for fill in (
        add_player,
        add_use,
        add_net,
        add_deposits,
        add_last_change,
        add_next_review,
        add_review,
        add_markers,
    ):
        fill(rows, now)


def _ids(rows: Sequence[Row]) -> RawSQL:
    return among_ids(row.player_id for row in rows)
