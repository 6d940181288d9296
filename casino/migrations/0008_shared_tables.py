from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("casino", "0007_erasure"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="has_slip",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
    ]
