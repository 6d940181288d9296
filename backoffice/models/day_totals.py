from django.db import models


class DayTotals(models.Model):
    """The sums of a day that is over, so that the overview need not read its rounds again.

    They are a copy of what the ledger and the rounds say. If all are deleted, a sweep remakes them.
    """

    day = models.DateField(unique=True)
    zone = models.CharField(max_length=64)
    """The time zone in which the day began and ended."""
    last_transfer = models.BigIntegerField()
    """The id of the site's newest transfer when the day was summed."""
    sums = models.JSONField()
    """A `backoffice.overview.sums.Sums`."""

    def __str__(self) -> str:
        return f"Totals of {self.day}"
