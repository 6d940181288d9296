from django.db import models
from django.db.models import Q

from casino.models import AppendOnly, Player


class Severity(models.IntegerChoices):
    MEDIUM = 1
    HIGH = 2


class Case(models.Model):
    """A player whom staff should look at. A player has at most one open."""

    class Outcome(models.TextChoices):
        NO_CONCERN = "no_concern"
        CONTACTED = "contacted", "Player contacted"
        LIMITED = "limited", "Limit or cap set"
        ON_BREAK = "on_break", "On a break or suspended"
        PAID = "paid", "Balance paid out"
        NOTHING_OWED = "nothing_owed", "Nothing left to pay"

    player = models.ForeignKey(Player, models.PROTECT, related_name="cases")
    severity = models.PositiveSmallIntegerField(choices=Severity)
    opened_at = models.DateTimeField()
    assignee = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    closed_at = models.DateTimeField(null=True, db_index=True)
    closed_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)
    note = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=Q(closed_at__isnull=True), name="one_open_case"
            )
        ]
        indexes = [models.Index(fields=["closed_at", "opened_at"], name="case_by_opening")]

    def __str__(self) -> str:
        return f"Case {self.pk}"


class Marker(models.Model):
    """One reason for a case. `figures` are the latest, of `updated_at`; `findings` has them all."""

    class Kind(models.TextChoices):
        CHASING = "chasing"
        LONG_PLAY = "long_play", "Long play"
        NIGHT_PLAY = "night_play", "Night play"
        HEAVY_LOSS = "heavy_loss", "Heavy loss"
        RISING_STAKES = "rising_stakes", "Rising stakes"
        PUSHING = "pushing_at_limits", "Pushing at limits"
        BACK_AFTER_BREAK = "back_after_a_break", "Back after a break"
        NET_DEPOSITS = "net_deposits", "High net deposits"
        HIGH_LIMIT = "high_limit", "High deposit limit"
        UNPAID = "unpaid_balance", "Excluded, and not yet paid"
        UNDER_AGE = "under_age", "Under 18"

    case = models.ForeignKey(Case, models.PROTECT, related_name="markers", db_index=False)
    kind = models.CharField(max_length=24, choices=Kind)
    figures = models.TextField()
    raised_at = models.DateTimeField(db_index=True)
    updated_at = models.DateTimeField()

    class Meta:
        ordering = ["raised_at", "id"]
        constraints = [models.UniqueConstraint("case", "kind", name="one_marker_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.figures}"

    @property
    def severity(self) -> Severity:
        kinds = self.Kind
        high = (kinds.CHASING, kinds.HEAVY_LOSS, kinds.BACK_AFTER_BREAK, kinds.UNDER_AGE)
        return Severity.HIGH if self.kind in high else Severity.MEDIUM


class Finding(AppendOnly):
    """A marker's figures at one moment."""

    marker = models.ForeignKey(Marker, models.PROTECT, related_name="findings")
    at = models.DateTimeField()
    figures = models.TextField(blank=True)
    """Empty where an earlier version overwrote them, and any others up to the next finding."""

    class Meta:
        ordering = ["at", "id"]

    def __str__(self) -> str:
        return f"{self.marker.get_kind_display()}: {self.text}"

    @property
    def text(self) -> str:
        return self.figures or "First raised. The figures of that time were not kept."
