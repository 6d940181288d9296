from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("responsible_gaming", "0008_spellings_of_domains"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="standing",
            name="review_put_off_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="standing",
            name="review_due_at",
            field=models.DateTimeField(),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["review_put_off_until", "review_due_at"], name="review_to_ask"
            ),
        ),
    ]
