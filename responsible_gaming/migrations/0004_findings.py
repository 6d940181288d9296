from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def keep_what_is_known(apps: Any, schema_editor: Any) -> None:
    """A marker's figures are those of its last update. Any earlier ones were overwritten."""
    Finding = apps.get_model("responsible_gaming", "Finding")
    findings = []
    for marker in apps.get_model("responsible_gaming", "Marker").objects.order_by("id"):
        if marker.raised_at < marker.updated_at:
            findings.append(Finding(marker=marker, at=marker.raised_at, figures=""))
        findings.append(Finding(marker=marker, at=marker.updated_at, figures=marker.figures))
    Finding.objects.bulk_create(findings, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [
        ("responsible_gaming", "0003_sweeps"),
    ]

    operations = [
        migrations.AlterField(
            model_name="case",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("no_concern", "No Concern"),
                    ("contacted", "Player contacted"),
                    ("limited", "Limit or cap set"),
                    ("on_break", "On a break or suspended"),
                    ("paid", "Balance paid out"),
                    ("nothing_owed", "Nothing left to pay"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("figures", models.TextField(blank=True)),
                (
                    "marker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="findings",
                        to="responsible_gaming.marker",
                    ),
                ),
            ],
            options={
                "ordering": ["at", "id"],
            },
        ),
        migrations.RunPython(keep_what_is_known, migrations.RunPython.noop),
    ]
