"""Gives its address back to an account that lost it by changing it before confirming it."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def mend(apps: Any, schema_editor: Any) -> None:
    Player = apps.get_model("casino", "Player")
    EmailAddress = apps.get_model("account", "EmailAddress")
    for player in Player.objects.filter(email=""):
        rows = EmailAddress.objects.filter(user=player)
        wanted = rows.order_by("verified", "pk").last()
        if wanted and not Player.objects.filter(email=wanted.email).exists():
            email = wanted.email
            rows.exclude(pk=wanted.pk).delete()
            rows.update(primary=True)
        else:
            # There is none to give back. This one can never receive mail, but names the account.
            email = f"{player.public_id}@unknown.invalid"
        Player.objects.filter(pk=player.pk).update(email=email)

    # A change to what is by now another account's address could never be confirmed.
    owners = Player.objects.filter(email=OuterRef("email")).exclude(pk=OuterRef("user"))
    EmailAddress.objects.filter(Exists(owners), verified=False).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("casino", "0003_languages"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
