import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fairness", "0002_indexes_for_long_histories"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Slip",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveBigIntegerField()),
                ("bets", models.JSONField()),
                ("staked", models.PositiveBigIntegerField()),
                ("placed_at", models.DateTimeField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("empty", "Empty"),
                            ("played", "Played"),
                            ("dropped", "Dropped"),
                        ],
                        max_length=8,
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=40)),
            ],
        ),
        migrations.AddField(
            model_name="round",
            name="slip_version",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="receipt",
            name="type",
            field=models.CharField(
                choices=[
                    ("rotation", "Rotation"),
                    ("retirement", "Retirement"),
                    ("round", "Round"),
                    ("refund", "Refund"),
                    ("void", "Void"),
                    ("shared_round", "Shared Round"),
                    ("dropped_slip", "Dropped Slip"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="pair",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rounds",
                to="fairness.seedpair",
            ),
        ),
        migrations.CreateModel(
            name="SeedChain",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.CharField(max_length=50)),
                ("anchor", models.CharField(max_length=64, unique=True)),
                ("length", models.PositiveIntegerField()),
                ("sealed_last_seed", models.TextField(editable=False)),
                ("announcement", models.CharField(max_length=200, null=True)),
                ("statement", models.JSONField()),
                ("client_seed", models.CharField(max_length=64, null=True)),
                (
                    "client_seed_by",
                    models.CharField(
                        choices=[("site", "Site"), ("player", "Player"), ("staff", "Staff")],
                        max_length=8,
                        null=True,
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(
                            ("ended_at__isnull", True), ("started_at__isnull", True)
                        ),
                        fields=("table",),
                        name="one_next_chain",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SharedSpin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.CharField(max_length=50)),
                ("nonce", models.PositiveIntegerField()),
                ("server_seed_hash", models.CharField(max_length=64)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("closed", "Closed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("opens_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField(null=True)),
                ("closed_at", models.DateTimeField(null=True)),
                ("players", models.PositiveIntegerField(default=0)),
                ("stakes", models.JSONField(default=dict)),
                ("server_seed", models.CharField(max_length=64, null=True)),
                ("number", models.PositiveSmallIntegerField(null=True)),
                (
                    "chain",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="spins",
                        to="fairness.seedchain",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="round",
            name="spin",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rounds",
                to="fairness.sharedspin",
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("spin__isnull", False)), fields=["spin"], name="round_by_spin"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("pair__isnull", False), ("spin__isnull", True)),
                    models.Q(("pair__isnull", True), ("spin__isnull", False)),
                    _connector="OR",
                ),
                name="round_has_one_draw",
            ),
        ),
        migrations.AddField(
            model_name="slip",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="slips",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="slip",
            name="receipt",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="slip",
                to="fairness.receipt",
            ),
        ),
        migrations.AddField(
            model_name="slip",
            name="spin",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="slips",
                to="fairness.sharedspin",
            ),
        ),
        migrations.AddIndex(
            model_name="sharedspin",
            index=models.Index(fields=["table", "id"], name="shared_spin_by_table"),
        ),
        migrations.AddConstraint(
            model_name="sharedspin",
            constraint=models.UniqueConstraint(
                models.F("chain"), models.F("nonce"), name="shared_spin_nonce"
            ),
        ),
        migrations.AddConstraint(
            model_name="sharedspin",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "open")), fields=("table",), name="one_open_spin"
            ),
        ),
        migrations.AddConstraint(
            model_name="sharedspin",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "open"), _negated=True),
                    models.Q(("number__isnull", True), ("server_seed__isnull", True)),
                    _connector="OR",
                ),
                name="open_spin_is_secret",
            ),
        ),
        migrations.AddConstraint(
            model_name="slip",
            constraint=models.UniqueConstraint(
                models.F("spin"), models.F("player"), name="one_slip_for_a_spin"
            ),
        ),
        migrations.AddConstraint(
            model_name="slip",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "waiting")),
                fields=("player",),
                name="one_waiting_slip",
            ),
        ),
    ]
