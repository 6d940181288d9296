from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("responsible_gaming", "0012_holds_for_breaks_in_force")]

    operations = [
        migrations.AddIndex(
            model_name="check",
            index=models.Index(fields=["result", "expires_at"], name="check_by_expiry"),
        ),
    ]
