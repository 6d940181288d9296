from typing import Any

from django.db import models


class AppendOnly(models.Model):
    """A record that the database refuses to change or delete. See `casino.append_only`."""

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        super().save(**{**options, "force_insert": True})
