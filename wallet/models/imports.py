"""The files that the bank's statements came in."""

from django.db import models

from casino.models import AppendOnly, Player
from wallet.models.accounts import HoldsAccount


class StatementImport(models.Model):
    """One file, from its upload until all its lines are recorded."""

    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64, db_index=True)
    """Of the file, keyed."""
    actor = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """Who confirmed it or, until then, uploaded it. None for the command."""
    created_at = models.DateTimeField(db_index=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    layout = models.JSONField(null=True)
    outcomes = models.JSONField(default=dict)
    """How many lines had each outcome, once it has finished."""
    line_count = models.PositiveIntegerField(null=True)
    """How many lines it stored, by then."""

    def __str__(self) -> str:
        return f"Import {self.pk} ({self.name})"

    @property
    def status(self) -> str:
        if self.finished_at:
            return "completed"
        return "unfinished" if self.started_at else "waiting"


class WaitingFile(models.Model):
    """An upload, encrypted. It is deleted once it is imported, or has waited for a day."""

    upload = models.OneToOneField(
        StatementImport, models.CASCADE, primary_key=True, related_name="file"
    )
    sealed_content = models.TextField()
    sealed_preview = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"The file of import {self.pk}"


class BankStatement(HoldsAccount, AppendOnly):
    """What a file says of one of the site's accounts. It is kept once, however often it comes."""

    key = models.CharField(max_length=64, unique=True)
    upload = models.ForeignKey(StatementImport, models.PROTECT, related_name="statements")
    format = models.CharField(max_length=16)
    currency = models.CharField(max_length=3, blank=True)
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True, db_index=True)
    """The days of its balances or, if it has none, of its lines."""
    opening = models.BigIntegerField(null=True)
    closing = models.BigIntegerField(null=True)
    unexplained = models.BigIntegerField(null=True)
    """By how much the closing balance is above what the lines add up to."""
    line_count = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Bank statement {self.pk}"


class CsvLayout(models.Model):
    """Where one bank's CSV keeps what: the fields of `wallet.bank.formats.Layout`."""

    name = models.CharField(max_length=60, unique=True)
    layout = models.JSONField()
    header = models.CharField(max_length=64, blank=True)
    """A digest of its header's row, by which the next such file is known."""

    def __str__(self) -> str:
        return self.name
