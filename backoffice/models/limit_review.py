from datetime import date

from django.db import models
from django.db.models import Exists, OuterRef
from django.urls import reverse

from casino.models import AppendOnly, Player
from casino.privacy.mentions import MentioningText
from responsible_gaming import wording
from responsible_gaming.models import Limit
from responsible_gaming.periods import Period


class LimitReviews(models.QuerySet["LimitReview"]):
    def current(self) -> "LimitReviews":
        """The latest review of each limit."""
        same = {name: OuterRef(name) for name in ("player", "kind", "period")}
        return self.filter(~Exists(LimitReview.objects.filter(**same, pk__gt=OuterRef("pk"))))

    def due(self, by: date) -> "LimitReviews":
        """Those of open accounts whose next review should have been made by that day."""
        return self.current().filter(next_on__lte=by, player__closed_at=None)


class LimitReview(AppendOnly):
    """What an officer decided about one limit, with the figures that they saw."""

    class Decision(models.TextChoices):
        FINE = "fine", "Fine as it is"
        CONTACT = "contact", "Contact the player"
        CAP = "cap", "Set a cap"

    player = models.ForeignKey(Player, models.PROTECT, related_name="limit_reviews")
    kind = models.CharField(max_length=8, choices=Limit.Kind)
    period = models.CharField(max_length=8, choices=Period)
    at = models.DateTimeField(db_index=True)
    reviewer = models.ForeignKey(Player, models.PROTECT, related_name="+")
    in_force = models.PositiveBigIntegerField(null=True)
    """The lowest of the limit and its caps, before the decision. None is no limit."""
    used = models.BigIntegerField()
    decision = models.CharField(max_length=8, choices=Decision)
    cap = models.PositiveBigIntegerField(null=True)
    """The one that was decided on."""
    note = MentioningText(blank=True)
    next_on = models.DateField(db_index=True)
    """When the next review is due."""

    objects = LimitReviews.as_manager()

    def __str__(self) -> str:
        return f"Review of the {Limit(kind=self.kind, period=self.period).name}"

    @property
    def outcome(self) -> str:
        if self.cap is None:
            return self.get_decision_display()
        return f"Cap of {wording.quantity(self.kind, self.cap)}"

    @property
    def next_url(self) -> str:
        """The page on which the next review is made."""
        return reverse("admin:review_limit", args=[self.player_id, self.kind, self.period])
