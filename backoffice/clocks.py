"""Players whose clock is ahead, and setting it right. See `casino.lock`."""

from datetime import datetime
from typing import Any

from django.db.models import Model, OuterRef, Subquery

from backoffice.models import Proposal
from casino import audit_log
from casino.lock import clock_of, is_ahead, locked, set_clock_back, time_for
from casino.models import Player
from fairness.models import Round, SeedPair, Void
from responsible_gaming import reviews
from responsible_gaming.models import (
    Break,
    Case,
    Check,
    IdentityMatch,
    Lifting,
    LimitChange,
    RealityCheck,
    ReturnRequest,
    Standing,
)
from wallet.models import Payment, Transfer

_HISTORY: tuple[tuple[type[Model], str, str], ...] = (
    (Transfer, "player", "created_at"),
    (Payment, "player", "created_at"),
    (Round, "player", "played_at"),
    (Void, "round__player", "at"),
    (SeedPair, "player", "created_at"),
    (LimitChange, "player", "at"),
    (Break, "player", "started_at"),
    (Lifting, "suspension__player", "at"),
    (ReturnRequest, "player", "asked_at"),
    (ReturnRequest, "player", "decided_at"),
    (RealityCheck, "player", "answered_at"),
    (IdentityMatch, "player", "decided_at"),
    (Check, "player", "at"),
    (Case, "player", "closed_at"),
    (Proposal, "player", "decided_at"),
)
"""The records whose order in time a rule or the audit relies on: model, player and time."""


def last_record(player: Player, **_: Any) -> datetime | None:
    """When the last record in the player's history was made."""
    latest = (
        model._default_manager.filter(**{owner: OuterRef("pk"), f"{time}__isnull": False})
        .order_by(f"-{time}")
        .values(time)[:1]
        for model, owner, time in _HISTORY
    )
    columns: list[Any] = [Subquery(each) for each in latest]
    times = Player.objects.filter(pk=player.pk).values_list(*columns).get()
    return max(filter(None, times), default=None)


def held_until(player: Player) -> datetime | None:
    """The time of the player's last record, if it is so far ahead that they cannot play."""
    moment = time_for(player)
    return moment if is_ahead(moment) else None


def reset_clock(player: Player) -> None:
    """Set a clock that is ahead back, as far as the player's history allows."""
    with locked(player, is_news=False) as now:
        before = clock_of(player)
        set_clock_back(player)
        review_at = reviews.next_after(now)
        Standing.objects.filter(player=player, review_due_at__gt=review_at).update(
            review_due_at=review_at
        )
        if before != now:
            audit_log.record(
                actor=None,
                action="clock_reset",
                player=player,
                target=player,
                before={"clock": before.isoformat(timespec="seconds")},
                after={"clock": now.isoformat(timespec="seconds")},
            )
