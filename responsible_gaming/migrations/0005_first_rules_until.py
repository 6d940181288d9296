"""Mark where each player's history under version 0.1 ends.

That version let a spin's own pause pass a time limit, and let a payment provider credit a deposit
after a break. The mark is taken from the player's clock, so this machine's does not matter.
"""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import migrations, models


def mark_histories(apps: Any, schema_editor: Any) -> None:
    standings = apps.get_model("responsible_gaming", "Standing").objects
    epoch = datetime(1970, 1, 1, tzinfo=UTC)
    marked = [
        standings.model(pk=pk, first_rules_until=epoch + timedelta(microseconds=clock))
        for pk, clock in standings.values_list("pk", "player__clock")
    ]
    standings.bulk_update(marked, ["first_rules_until"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("responsible_gaming", "0004_findings")]

    operations = [
        migrations.AddField("standing", "first_rules_until", models.DateTimeField(null=True)),
        migrations.RunPython(mark_histories, migrations.RunPython.noop),
    ]
