from django.db import models


class SentForm(models.Model):
    """A form of the desk that has been acted on, so that the same one is not acted on again."""

    digest = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField(db_index=True)
    news = models.TextField(blank=True)
    """What its sender was told."""
    next_url = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Form sent at {self.at}"
