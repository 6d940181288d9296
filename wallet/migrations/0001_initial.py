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
            name="Payment",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("deposit", "Deposit"), ("withdrawal", "Withdrawal")],
                        max_length=16,
                    ),
                ),
                ("amount", models.BigIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("completed", "Completed"),
                            ("rejected", "Rejected"),
                            ("lapsed", "Lapsed"),
                        ],
                        default="pending",
                        max_length=16,
                    ),
                ),
                ("reference", models.CharField(max_length=16, unique=True)),
                ("key", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField()),
                ("lapses_at", models.DateTimeField(null=True)),
                ("settled_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="payments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "created_at"], name="payment_by_time"),
                    models.Index(fields=["status", "created_at"], name="payment_by_status"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("player"), models.F("kind"), models.F("key"), name="payment_key"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("amount__gt", 0)), name="payment_moves_money"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveBigIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("deposit", "Deposit"),
                            ("withdrawal", "Withdrawal"),
                            ("stake", "Stake"),
                            ("house", "House"),
                            ("return", "Return"),
                            ("refund", "Refund"),
                            ("void", "Void"),
                            ("adjustment", "Adjustment"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("table", "Table"),
                            ("house", "House"),
                            ("cashier", "Cashier"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "target",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("table", "Table"),
                            ("house", "House"),
                            ("cashier", "Cashier"),
                        ],
                        max_length=8,
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("reference", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(db_index=True)),
                ("balance_after", models.BigIntegerField()),
                ("on_table_after", models.BigIntegerField()),
                ("total_staked", models.BigIntegerField()),
                ("total_returned", models.BigIntegerField()),
                ("hash", models.CharField(max_length=64)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transfers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "created_at", "number"], name="transfer_by_time")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("player"), models.F("number"), name="transfer_number"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("amount__gt", 0)), name="transfer_moves_money"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("balance_after__gte", 0)), name="balance_not_negative"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("on_table_after__gte", 0)), name="table_not_negative"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("source", models.F("target")), _negated=True),
                        name="transfer_has_two_sides",
                    ),
                ],
            },
        ),
    ]
