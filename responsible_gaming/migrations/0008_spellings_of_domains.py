"""Add each stored address under its domain's main spelling."""

from typing import Any

from django.db import migrations

from responsible_gaming.resemblance import mailbox


def add_keys(apps: Any, schema_editor: Any) -> None:
    mailboxes = apps.get_model("responsible_gaming", "Mailbox").objects
    respelt = [
        mailboxes.model(player_id=player_id, address=key)
        for player_id, address in mailboxes.values_list("player", "address")
        if (key := mailbox(address)) != address
    ]
    mailboxes.bulk_create(respelt, ignore_conflicts=True, batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("responsible_gaming", "0007_checks_and_caps_for_everyone")]

    operations = [migrations.RunPython(add_keys, migrations.RunPython.noop)]
