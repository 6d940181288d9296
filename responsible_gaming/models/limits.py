from datetime import datetime
from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import gettext_lazy as _

from casino.lock import real_time
from casino.models import AppendOnly, Player
from casino.privacy.mentions import MentioningText
from responsible_gaming import wording
from responsible_gaming.periods import ADJECTIVES, Period
from responsible_gaming.refusals import iso
from responsible_gaming.sentences import each_limit

_CHANGES = {
    "set": _("%(limit)s: set to %(own)s"),
    "lowered": _("%(limit)s: lowered to %(own)s"),
    "requested": _("%(limit)s: change from %(own)s to %(wanted)s requested"),
    "raised": _("%(limit)s: raised to %(own)s"),
    "cancelled": _("%(limit)s: change to %(wanted)s cancelled"),
    "lapsed": _("%(limit)s: change to %(wanted)s lapsed"),
    "declined": _("%(limit)s: change to %(wanted)s declined"),
    "capped": _("%(limit)s: capped at %(cap)s"),
}

if TYPE_CHECKING:
    from responsible_gaming.models.site_caps import SiteCap


class LimitKind(models.TextChoices):
    DEPOSIT = "deposit"
    LOSS = "loss"
    WAGER = "wager"
    TIME = "time"


def lowest(one: int | None, other: int | None) -> int | None:
    """The stricter of two amounts. None is no limit."""
    return other if one is None or (other is not None and other < one) else one


class Terms(models.Model):
    """Amounts are cents, or minutes for `time`. None is no limit."""

    Kind = LimitKind

    kind = models.CharField(max_length=8, choices=LimitKind)
    period = models.CharField(max_length=8, choices=Period)
    amount = models.PositiveBigIntegerField(null=True)
    """The player's own limit."""
    cap = models.PositiveBigIntegerField(null=True)
    """The operator's."""
    site_cap: "SiteCap | None" = None
    """The lowest cap for everyone that binds the player. It is not stored: see `site_caps`."""

    class Meta:
        abstract = True

    @property
    def name(self) -> str:
        """In English, for staff's sentences. A player's are in `sentences.each_limit`."""
        return f"{ADJECTIVES[self.period]} {self.kind} limit"

    @property
    def title(self) -> str:
        return str(each_limit.TITLE[self.kind, self.period])

    @property
    def in_force(self) -> int | None:
        return lowest(self.amount, self.lowest_cap)

    @property
    def lowest_cap(self) -> int | None:
        return lowest(self.cap, self.site_cap.amount) if self.site_cap else self.cap

    @property
    def set_by(self) -> str:
        """Which applies: "own", "cap", or the group of a cap for everyone. A tie goes to a cap."""
        if self.site_cap and self.site_cap.amount == self.in_force:
            return self.site_cap.group
        return "cap" if self.cap is not None and self.cap == self.in_force else "own"


class Limit(Terms):
    """One kind of limit over one period, as it stands, with any increase that waits."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="limits", db_index=False)
    wanted = models.PositiveBigIntegerField(null=True)
    requested_at = models.DateTimeField(null=True)
    confirm_from = models.DateTimeField(null=True)
    confirm_until = models.DateTimeField(null=True, db_index=True)
    is_told = models.BooleanField(default=False, db_default=False)
    """The player has been told that they can confirm the increase."""

    class Meta:
        constraints = [models.UniqueConstraint("player", "kind", "period", name="one_limit")]
        indexes = [
            models.Index(
                fields=["confirm_from"], condition=models.Q(is_told=False), name="increase_to_tell"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def request_key(self) -> str:
        """Tells the increase that waits from any other."""
        return f"{self.pk}:{iso(self.requested_at)}"

    def is_pending(self, now: datetime) -> bool:
        return self.confirm_until is not None and real_time(now) < self.confirm_until


class LimitChange(Terms, AppendOnly):
    """Something that happened to a limit. `amount` and `cap` are those in force afterwards."""

    class Event(models.TextChoices):
        SET = "set"
        LOWERED = "lowered"
        REQUESTED = "requested", "Increase requested"
        RAISED = "raised", "Increase confirmed"
        CANCELLED = "cancelled", "Increase cancelled"
        LAPSED = "lapsed", "Increase lapsed"
        DECLINED = "declined", "Increase declined"
        CAPPED = "capped", "Cap changed"

    player = models.ForeignKey(Player, models.PROTECT, related_name="limit_changes", db_index=False)
    at = models.DateTimeField(db_index=True)
    event = models.CharField(max_length=16, choices=Event)
    wanted = models.PositiveBigIntegerField(null=True)
    """The increase that the event is about, if it is about one."""
    actor = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """The member of staff, if it was one."""
    reason = MentioningText(blank=True)

    class Meta:
        indexes = [models.Index(fields=["player", "at"], name="limit_change_by_time")]

    def __str__(self) -> str:
        amounts = {"own": self.amount, "cap": self.cap, "wanted": self.wanted}
        facts = {name: wording.quantity(self.kind, each) for name, each in amounts.items()}
        told = _CHANGES[self.event]
        if self.event == self.Event.RAISED and self.amount is None:
            told = _("%(limit)s: removed")
        elif self.event == self.Event.CAPPED and self.cap is None:
            told = _("%(limit)s: cap removed")
        return told % {"limit": self.title, **facts}
