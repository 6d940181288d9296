from typing import Any

from django.conf import settings
from django.db import migrations, models


def note_who_has_news(apps: Any, schema_editor: Any) -> None:
    standings = apps.get_model("responsible_gaming", "Standing").objects
    unseen = standings.filter(player__clock__gt=models.F("markers_clock")).values("player")
    apps.get_model("casino", "Player").objects.filter(pk__in=unseen).update(has_news=True)


class Migration(migrations.Migration):
    dependencies = [
        ("casino", "0002_sweeps"),
        ("responsible_gaming", "0002_temporary_holds"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="limit",
            name="is_told",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="limit",
            index=models.Index(
                condition=models.Q(("is_told", False)),
                fields=["confirm_from"],
                name="increase_to_tell",
            ),
        ),
        migrations.RunPython(note_who_has_news, migrations.RunPython.noop),
    ]
