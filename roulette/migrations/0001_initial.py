import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("fairness", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True)),
                ("name", models.CharField(max_length=60)),
                (
                    "zero_rule",
                    models.CharField(
                        choices=[
                            ("none", "None"),
                            ("la_partage", "La partage"),
                            ("en_prison", "En prison"),
                        ],
                        default="none",
                        max_length=16,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("paused", "Paused"), ("retired", "Retired")],
                        default="open",
                        max_length=8,
                    ),
                ),
                ("chips", models.JSONField(default=list)),
                ("default_chip", models.PositiveBigIntegerField()),
                ("min_stake", models.PositiveBigIntegerField(verbose_name="least on a spot")),
                (
                    "max_inside",
                    models.PositiveBigIntegerField(verbose_name="most on an inside spot"),
                ),
                (
                    "max_inside_is_per_number",
                    models.BooleanField(
                        default=False, verbose_name="that maximum is for each number covered"
                    ),
                ),
                (
                    "max_dozen",
                    models.PositiveBigIntegerField(verbose_name="most on a dozen or column"),
                ),
                (
                    "max_even_money",
                    models.PositiveBigIntegerField(verbose_name="most on even money"),
                ),
                (
                    "max_24",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text="Leave it empty to offer no split dozens or split columns.",
                        null=True,
                        verbose_name="most on a 24-number bet",
                    ),
                ),
                ("max_total", models.PositiveBigIntegerField(verbose_name="most on one spin")),
                (
                    "max_spots",
                    models.PositiveSmallIntegerField(
                        default=160, verbose_name="most spots on one spin"
                    ),
                ),
                (
                    "allows_conflicts",
                    models.BooleanField(default=True, verbose_name="allows conflicting bets"),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Prisoner",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("spot", models.CharField(max_length=8)),
                ("stake", models.PositiveBigIntegerField()),
                ("depth", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("freed", "Freed"),
                            ("lost", "Lost"),
                            ("refunded", "Refunded"),
                            ("voided", "Voided"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="prisoners",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="imprisoned",
                        to="fairness.round",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="prisoners",
                        to="roulette.table",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "waiting")),
                        fields=["player", "table"],
                        name="waiting_prisoners",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Options",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="table_options",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "general_volume",
                    models.PositiveSmallIntegerField(
                        default=80,
                        validators=[django.core.validators.MaxValueValidator(100)],
                        verbose_name="general",
                    ),
                ),
                (
                    "winning_volume",
                    models.PositiveSmallIntegerField(
                        default=80,
                        validators=[django.core.validators.MaxValueValidator(100)],
                        verbose_name="winning",
                    ),
                ),
                (
                    "game_volume",
                    models.PositiveSmallIntegerField(
                        default=80,
                        validators=[django.core.validators.MaxValueValidator(100)],
                        verbose_name="game",
                    ),
                ),
                (
                    "background_volume",
                    models.PositiveSmallIntegerField(
                        default=40,
                        validators=[django.core.validators.MaxValueValidator(100)],
                        verbose_name="background",
                    ),
                ),
                (
                    "speed",
                    models.CharField(
                        choices=[("normal", "Normal"), ("fast", "Fast"), ("instant", "Instant")],
                        default="normal",
                        max_length=8,
                    ),
                ),
                ("highlight", models.BooleanField(default=True, verbose_name="bet-zone highlight")),
                ("fading_highlight", models.BooleanField(default=True)),
                ("warnings", models.BooleanField(default=True, verbose_name="warning messages")),
                ("shortcuts", models.BooleanField(default=True, verbose_name="keyboard shortcuts")),
            ],
            options={
                "verbose_name_plural": "options",
            },
        ),
        migrations.CreateModel(
            name="Favourite",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("stakes", models.JSONField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="favourites",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("player"), models.F("name"), name="favourite_name"
                    )
                ],
            },
        ),
    ]
