from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fairness", "0001_initial"),
        ("roulette", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="prisoner",
            name="waiting_prisoners",
        ),
        migrations.AddIndex(
            model_name="prisoner",
            index=models.Index(
                condition=models.Q(("status", "waiting")),
                fields=["table", "player"],
                name="waiting_prisoners",
            ),
        ),
    ]
