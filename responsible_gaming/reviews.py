"""Every six months, a player is asked to review their limits."""

from datetime import datetime

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from casino.lock import locked
from casino.models import Player
from casino.notices import notify
from casino.sweeps import for_each
from responsible_gaming import sentences
from responsible_gaming.bars import breaks_in_force, stretches_of
from responsible_gaming.models import Break, ReturnRequest, Standing
from responsible_gaming.periods import months_after
from responsible_gaming.returns import LAST_WAIT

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
    """A player on a break is asked once it is over, and costs the sweep nothing meanwhile."""
    now = timezone.now()
    Standing.objects.filter(review_put_off_until__lte=now).update(review_put_off_until=None)
    due = Standing.objects.filter(review_put_off_until=None, review_due_at__lte=now)
    # These are the many, and take one statement: none of them can be back within `LAST_WAIT`.
    theirs = {"player": OuterRef("player")}
    excluded = breaks_in_force().filter(kind=Break.Kind.SELF_EXCLUSION, **theirs)
    returning = ReturnRequest.objects.filter(effective_at__gt=now, **theirs)
    closed = Player.objects.filter(pk=OuterRef("player"), closed_at__isnull=False)
    due.filter(Exists(closed) | Exists(excluded) & ~Exists(returning)).update(
        review_put_off_until=now + LAST_WAIT
    )
    for_each(due.select_related("player"), _ask_or_put_off)


def resume(player: Player) -> None:
    """Under the lock, when a break ends that had no known end: the sweep may ask again."""
    Standing.objects.filter(player=player).update(review_put_off_until=None)


def _ask_or_put_off(standing: Standing) -> None:
    player = standing.player
    with locked(player, is_news=False) as now:
        due = Standing.objects.filter(player=player, review_due_at__lte=now)
        if ends := [each.ends_at for each in stretches_of(player) if each.covers(now)]:
            due.update(review_put_off_until=max(end or now + LAST_WAIT for end in ends))
        elif due.update(review_due_at=next_after(now), review_asked_at=now):
            notify(
                player=player,
                kind=NOTICE,
                key=now.isoformat(),
                message=sentences.review_due(),
                link=reverse("protection:home"),
                email_subject=gettext_lazy("Please review your limits"),
                now=now,
            )
