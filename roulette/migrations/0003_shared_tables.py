import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fairness", "0003_shared_tables"),
        ("roulette", "0002_sweeps"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="betting_seconds",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="The countdown of a shared table. Leave it empty, and each player spins alone.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(5),
                    django.core.validators.MaxValueValidator(600),
                ],
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="is_listed",
            field=models.BooleanField(db_default=True, default=True, editable=False),
        ),
    ]
