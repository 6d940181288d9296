"""Lets identity matching know the address that a blank account has been given back."""

from typing import Any

from django.db import migrations

from responsible_gaming.resemblance import mailbox


def add_mailboxes(apps: Any, schema_editor: Any) -> None:
    Mailbox = apps.get_model("responsible_gaming", "Mailbox")
    unconfirmed = apps.get_model("account", "EmailAddress").objects.filter(
        primary=True, verified=False, user__is_staff=False
    )
    known = unconfirmed.values_list("user_id", "email")
    Mailbox.objects.bulk_create(
        (Mailbox(player_id=player, address=mailbox(email)) for player, email in known),
        batch_size=1000,
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("casino", "0004_mend_blank_addresses"),
        ("responsible_gaming", "0005_first_rules_until"),
    ]

    operations = [migrations.RunPython(add_mailboxes, migrations.RunPython.noop)]
