"""The terms and the privacy notice as they were published, and who accepted which."""

from django.db import models

from casino.models.base import AppendOnly
from casino.models.player import Player


class LegalText(AppendOnly):
    """One version, in all its languages."""

    class Kind(models.TextChoices):
        TERMS = "terms", "Terms"
        PRIVACY = "privacy", "Privacy notice"

    kind = models.CharField(max_length=16, choices=Kind)
    version = models.PositiveIntegerField()
    texts = models.JSONField()
    """Markdown, by the code of its language."""
    published_at = models.DateTimeField()
    published_by = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("kind", "version", name="one_text_per_version")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, version {self.version}"


class Acceptance(AppendOnly):
    player = models.ForeignKey(Player, models.PROTECT, related_name="acceptances", db_index=False)
    terms = models.ForeignKey(LegalText, models.PROTECT, related_name="acceptances")
    language = models.CharField(max_length=15)
    """That of the text which the player was shown."""
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("player", "terms", name="terms_accepted_once")]

    def __str__(self) -> str:
        return f"Accepted version {self.terms.version} of the terms"
