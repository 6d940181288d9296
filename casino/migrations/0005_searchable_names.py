"""Fold every name, for the desk's search."""

from typing import Any

from django.db import migrations, models

from casino.accounts.names import searchable


def fold_names(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("casino", "Player").objects
    folded = [
        players.model(pk=pk, searchable_name=searchable(*names))
        for pk, *names in players.values_list("pk", "first_name", "last_name")
    ]
    players.bulk_update(folded, ["searchable_name"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("casino", "0004_mend_blank_addresses")]

    operations = [
        migrations.AddField(
            "player", "searchable_name", models.TextField(db_default="", default="", editable=False)
        ),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
    ]
