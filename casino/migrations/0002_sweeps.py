import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("casino", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SweepState",
            fields=[
                ("name", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("expected_since", models.DateTimeField(default=django.utils.timezone.now)),
                ("holder", models.UUIDField(null=True)),
                ("held_until", models.DateTimeField(null=True)),
                ("heartbeat_at", models.DateTimeField(null=True)),
                ("failures", models.PositiveBigIntegerField(default=0)),
                ("failed_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="outboundemail",
            name="answer",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="outboundemail",
            name="tried_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="has_news",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddIndex(
            model_name="outboundemail",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["created_at"],
                name="waiting_email",
            ),
        ),
        migrations.AddIndex(
            model_name="outboundemail",
            index=models.Index(
                condition=models.Q(("sent_at__isnull", True)),
                fields=["tried_at"],
                name="unsent_email",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("has_news", True)), fields=["id"], name="player_with_news"
            ),
        ),
    ]
