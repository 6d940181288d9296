from dataclasses import fields

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import pgettext_lazy

from fairness.models.shared import LONGEST_COUNTDOWN
from roulette.rules.limits import TableRules
from roulette.rules.sense import nonsense_in
from roulette.rules.settlement import ZeroRule

ZERO_RULES = {
    ZeroRule.NONE.value: "None",
    ZeroRule.LA_PARTAGE.value: pgettext_lazy("zero rule", "La partage"),
    ZeroRule.EN_PRISON.value: pgettext_lazy("zero rule", "En prison"),
}

# `fairness` finds these in the catalogue too, by a round's slug.
_FIRST_NAMES = {
    ("european", "European"): pgettext_lazy("table", "European"),
    ("low-stakes", "Low stakes"): pgettext_lazy("table", "Low stakes"),
    ("french", "French"): pgettext_lazy("table", "French"),
    ("partage", "La partage"): pgettext_lazy("table", "La partage"),
    ("salon", "Salon"): pgettext_lazy("table", "Salon"),
}

USUAL_BETTING_SECONDS = 20


class TableQuerySet(models.QuerySet["Table"]):
    def in_lobby(self) -> "TableQuerySet":
        return self.filter(is_listed=True).exclude(status=Table.Status.RETIRED)

    def private(self) -> "TableQuerySet":
        """Those at which each player spins alone."""
        return self.filter(betting_seconds__isnull=True)

    def shared(self) -> "TableQuerySet":
        return self.filter(betting_seconds__isnull=False)


class Table(models.Model):
    """Amounts are in cents. Rounds record the slug and zero rule, so those never change."""

    class Status(models.TextChoices):
        OPEN = "open"
        PAUSED = "paused", pgettext_lazy("table status", "Paused")
        RETIRED = "retired", pgettext_lazy("table status", "Retired")

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=60)
    zero_rule = models.CharField(max_length=16, choices=ZERO_RULES, default=ZeroRule.NONE.value)
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    chips = models.JSONField(default=list)
    default_chip = models.PositiveBigIntegerField()
    min_stake = models.PositiveBigIntegerField("least on a spot")
    max_inside = models.PositiveBigIntegerField("most on an inside spot")
    max_inside_is_per_number = models.BooleanField(
        "that maximum is for each number covered", default=False
    )
    max_dozen = models.PositiveBigIntegerField("most on a dozen or column")
    max_even_money = models.PositiveBigIntegerField("most on even money")
    max_24 = models.PositiveBigIntegerField(
        "most on a 24-number bet",
        null=True,
        blank=True,
        help_text="Leave it empty to offer no split dozens or split columns.",
    )
    max_total = models.PositiveBigIntegerField("most on one spin")
    max_spots = models.PositiveSmallIntegerField("most spots on one spin", default=160)
    allows_conflicts = models.BooleanField("allows conflicting bets", default=True)
    betting_seconds = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(5), MaxValueValidator(LONGEST_COUNTDOWN.seconds)],
        help_text="The countdown of a shared table. Leave it empty, and each player spins alone.",
    )
    is_listed = models.BooleanField(default=True, db_default=True, editable=False)
    """False for a table that no public list shows, and that only its address leads to."""

    objects = TableQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("roulette:table", args=[self.slug])

    @property
    def shown_name(self) -> str:
        """For players: translated while it is a name that the site started with, else as typed."""
        return str(_FIRST_NAMES.get((self.slug, self.name), self.name))

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_shared(self) -> bool:
        return self.betting_seconds is not None

    @property
    def rules(self) -> TableRules:
        values = {field.name: getattr(self, field.name) for field in fields(TableRules)}
        values["zero_rule"] = ZeroRule(self.zero_rule)
        return TableRules(**values)

    def clean(self) -> None:
        problems = {}
        if stored := Table.objects.filter(pk=self.pk).first():
            for name in ("slug", "zero_rule"):
                if getattr(self, name) != getattr(stored, name):
                    problems[name] = "This never changes. Retire the table, and add a new one."
            if self.is_shared != stored.is_shared:
                problems["betting_seconds"] = "A table is shared, or not, for good. Add a new one."
        if self.is_shared and self.zero_rule != ZeroRule.NONE:
            problems["zero_rule"] = "A shared table has no zero rule."
        needed = [field.name for field in fields(TableRules) if field.name != "max_24"]
        # A field that is missing has an error of its own already.
        if all(getattr(self, name) is not None for name in [*needed, "default_chip"]):
            problems |= nonsense_in(self.rules, chips=self.chips, default_chip=self.default_chip)
        if problems:
            raise ValidationError(problems)
