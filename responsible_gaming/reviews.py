"""Every six months, a player is asked to review their limits."""

from datetime import datetime

from django.urls import reverse
from django.utils import timezone

from casino.lock import locked
from casino.models import Player
from casino.notices import notify
from responsible_gaming.bars import breaks_at
from responsible_gaming.models import Standing
from responsible_gaming.periods import months_after

NOTICE = "limits_review"
MONTHS = 6


def next_after(moment: datetime) -> datetime:
    return months_after(moment, MONTHS)


def is_owed(player: Player, now: datetime) -> bool:
    standing = Standing.objects.get(player=player)
    return standing.review_asked_at is not None or standing.review_due_at <= now


def note_reviewed(*, player: Player) -> None:
    with locked(player) as now:
        Standing.objects.filter(player=player).update(
            review_due_at=next_after(now), review_asked_at=None
        )
        player.notices.filter(kind=NOTICE, dismissed_at=None).update(dismissed_at=now)


def ask_those_due() -> None:
    """A player on a break is asked once it is over."""
    due = Standing.objects.filter(review_due_at__lte=timezone.now(), player__closed_at=None)
    for standing in due.select_related("player"):
        if breaks_at(standing.player, timezone.now()):
            continue
        with locked(standing.player) as now:
            if due.filter(pk=standing.pk).update(
                review_due_at=next_after(now), review_asked_at=now
            ):
                notify(
                    player=standing.player,
                    kind=NOTICE,
                    key=now.isoformat(),
                    message="Six months have passed. Please check that your limits still suit you.",
                    link=reverse("protection:home"),
                    email_subject="Please review your limits",
                    now=now,
                )
