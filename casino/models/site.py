import uuid

from django.db import models


class Site(models.Model):
    """The one row that says what this database was made with."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    currency = models.CharField(max_length=3)
    time_zone = models.CharField(max_length=64)
    cashier = models.CharField(max_length=16)
    key_fingerprint = models.CharField(max_length=64)
    owner_link_salt = models.UUIDField(default=uuid.uuid4)
    last_sweep_at = models.DateTimeField(null=True)
    proven_mail_server = models.CharField(max_length=300, default="", db_default="")
    """The last one that accepted an e-mail, as its host and port."""

    class Meta:
        constraints = [models.CheckConstraint(name="one_site", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return "Fairwheel"
