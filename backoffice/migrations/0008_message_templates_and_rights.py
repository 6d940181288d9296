import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("backoffice", "0007_overview_and_alerts"),
        ("responsible_gaming", "0011_messages"),
    ]

    operations = [
        migrations.CreateModel(
            name="MessageTemplate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("language", models.CharField(blank=True, max_length=10)),
                ("text", models.TextField()),
            ],
        ),
        migrations.AlterModelOptions(
            name="staffmember",
            options={
                "default_permissions": (),
                "permissions": [
                    ("find_players", "Find Players"),
                    ("read_files", "Read Files"),
                    ("read_rounds", "Read Rounds"),
                    ("read_cases", "Read Cases"),
                    ("read_limits", "Read Limits"),
                    ("read_messages", "Read Messages"),
                    ("read_proposals", "Read Proposals"),
                    ("read_books", "Read Books"),
                    ("read_overview", "Read Overview"),
                    ("read_reports", "Read Reports"),
                    ("read_audit_log", "Read Audit Log"),
                    ("read_setup", "Read Setup"),
                    ("add_notes", "Add Notes"),
                    ("answer_players", "Answer Players"),
                    ("record_breaks", "Record Breaks"),
                    ("protect_players", "Protect Players"),
                    ("review_limits", "Review Limits"),
                    ("cap_everyone", "Cap Everyone"),
                    ("record_checks", "Record Checks"),
                    ("export_evidence", "Export Evidence"),
                    ("move_money", "Move Money"),
                    ("change_setup", "Change Setup"),
                    ("choose_alerts", "Choose Alerts"),
                ],
                "verbose_name": "member of staff",
                "verbose_name_plural": "staff",
            },
        ),
        migrations.AddField(
            model_name="contact",
            name="message",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="responsible_gaming.message",
            ),
        ),
        migrations.AlterField(
            model_name="contact",
            name="channel",
            field=models.CharField(
                choices=[
                    ("phone", "Phone"),
                    ("email", "E-mail"),
                    ("chat", "Chat"),
                    ("letter", "Letter"),
                    ("message", "Message on the site"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddConstraint(
            model_name="messagetemplate",
            constraint=models.UniqueConstraint(
                models.F("name"), models.F("language"), name="one_template_of_a_name"
            ),
        ),
    ]
