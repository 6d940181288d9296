import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("key", models.CharField(max_length=64)),
                ("played_at", models.DateTimeField(db_index=True)),
                ("game", models.CharField(max_length=16)),
                ("table", models.CharField(max_length=50)),
                ("zero_rule", models.CharField(max_length=16)),
                ("nonce", models.PositiveBigIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("bets", models.JSONField()),
                ("prisoners", models.JSONField()),
                ("staked", models.PositiveBigIntegerField()),
                ("returned", models.PositiveBigIntegerField()),
                ("balance", models.PositiveBigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveBigIntegerField()),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("rotation", "Rotation"),
                            ("retirement", "Retirement"),
                            ("round", "Round"),
                            ("refund", "Refund"),
                            ("void", "Void"),
                        ],
                        max_length=16,
                    ),
                ),
                ("payload", models.TextField()),
                ("signature", models.CharField(max_length=88)),
                ("key_id", models.CharField(max_length=16)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="receipts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Void",
            fields=[
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="void",
                        serialize=False,
                        to="fairness.round",
                    ),
                ),
                ("at", models.DateTimeField(db_index=True)),
                ("amount", models.BigIntegerField()),
                ("shortfall", models.PositiveBigIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="round",
            name="receipt",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="round",
                to="fairness.receipt",
            ),
        ),
        migrations.CreateModel(
            name="SeedPair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("server_seed_hash", models.CharField(max_length=64)),
                ("client_seed", models.CharField(max_length=64)),
                (
                    "client_seed_by",
                    models.CharField(
                        choices=[("site", "Site"), ("player", "Player")], max_length=8
                    ),
                ),
                ("next_server_seed_hash", models.CharField(max_length=64)),
                ("sealed_server_seed", models.TextField(editable=False)),
                ("sealed_next_server_seed", models.TextField(editable=False)),
                ("created_at", models.DateTimeField()),
                ("revealed_at", models.DateTimeField(null=True)),
                ("server_seed", models.CharField(max_length=64, null=True)),
                ("round_count", models.PositiveBigIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seed_pairs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "receipt",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="fairness.receipt",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="round",
            name="pair",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rounds",
                to="fairness.seedpair",
            ),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(
                models.F("player"), models.F("number"), name="receipt_number"
            ),
        ),
        migrations.AddField(
            model_name="void",
            name="receipt",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="void",
                to="fairness.receipt",
            ),
        ),
        migrations.AddConstraint(
            model_name="seedpair",
            constraint=models.UniqueConstraint(
                condition=models.Q(("revealed_at__isnull", True)),
                fields=("player",),
                name="one_active_pair",
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(fields=["player", "played_at"], name="round_by_time"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                models.F("player"), models.F("key"), name="round_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                models.F("pair"), models.F("nonce"), name="round_nonce"
            ),
        ),
    ]
