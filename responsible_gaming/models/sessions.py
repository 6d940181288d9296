from datetime import datetime, timedelta

from django.db import models

from casino.models import AppendOnly, Player
from responsible_gaming.periods import Span

SESSION_GAP = timedelta(minutes=15)
MICROSECOND = timedelta(microseconds=1)


class Standing(models.Model):
    """What protection keeps about each player."""

    player = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="+")
    check_minutes = models.PositiveSmallIntegerField(default=30)
    """The interval that the player chose. A session under way may still have a shorter one."""
    review_due_at = models.DateTimeField()
    """When next to ask the player to review their limits."""
    review_asked_at = models.DateTimeField(null=True)
    """Set until they have answered."""
    review_put_off_until = models.DateTimeField(null=True)
    """The review is due, but the player is away: the sweep leaves them alone until then."""
    markers_clock = models.BigIntegerField(default=0)
    """`Player.clock` when the markers were last looked for."""
    first_rules_until = models.DateTimeField(null=True)
    """The player's last operation under version 0.1, which the audit judges by its own rules."""

    class Meta:
        indexes = [
            models.Index(fields=["review_put_off_until", "review_due_at"], name="review_to_ask")
        ]

    def __str__(self) -> str:
        return f"Standing of player {self.player_id}"


class PlaySession(models.Model):
    """A run of spins with no gap of `SESSION_GAP`."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="play_sessions", db_index=False)
    started_at = models.DateTimeField()
    last_spin_at = models.DateTimeField()
    spins = models.PositiveIntegerField()
    staked = models.PositiveBigIntegerField()
    returned = models.PositiveBigIntegerField()
    # Microseconds played before it, in the periods in which it began: all that a time limit needs.
    earlier_in_day = models.PositiveBigIntegerField()
    earlier_in_week = models.PositiveBigIntegerField()
    earlier_in_month = models.PositiveBigIntegerField()
    check_minutes = models.PositiveSmallIntegerField()
    check_from = models.DateTimeField()
    """The start, or the last answer to a reality check."""
    check_due_at = models.DateTimeField()
    check_told = models.BooleanField(default=False)
    is_wrapped_up = models.BooleanField(default=False)
    """It has ended, and the sweep has said all there is to say about it."""

    class Meta:
        indexes = [
            models.Index(fields=["player", "started_at"], name="session_by_time"),
            models.Index(
                fields=["check_due_at"],
                condition=models.Q(is_wrapped_up=False),
                name="session_to_sweep",
            ),
        ]

    def __str__(self) -> str:
        return f"Play session {self.pk}"

    @property
    def net(self) -> int:
        return self.returned - self.staked

    @property
    def length(self) -> timedelta:
        return self.last_spin_at - self.started_at

    @property
    def ends_at(self) -> datetime:
        return self.last_spin_at + SESSION_GAP

    def is_active(self, now: datetime) -> bool:
        return now < self.ends_at

    def check_is_due(self, now: datetime) -> bool:
        """One that fell due within the session stays due after its end."""
        return self.check_due_at <= now and self.check_due_at < self.ends_at

    def played_in(self, period: str, span: Span) -> timedelta:
        """All the player's time in the span of a period, if this is their latest session."""
        earlier = getattr(self, f"earlier_in_{period}")
        return played_within(span, self.started_at, self.last_spin_at, earlier)


def played_within(span: Span, start: datetime, end: datetime, earlier: int) -> timedelta:
    """`PlaySession.played_in`, from the three columns that it needs."""
    own = span.overlap(start, end)
    return own + earlier * MICROSECOND if start >= span.start else own


class RealityCheck(AppendOnly):
    """A check that the player answered, with the figures that it showed."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="reality_checks")
    due_at = models.DateTimeField()
    answered_at = models.DateTimeField()
    minutes_played = models.PositiveIntegerField()
    staked = models.PositiveBigIntegerField()
    returned = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"Reality check {self.pk}"
