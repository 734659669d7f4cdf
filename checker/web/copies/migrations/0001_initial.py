import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = (("web", "0004_old_columns"),)

    operations = (
        migrations.CreateModel(
            name="CopyReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("reached", models.BigIntegerField(default=0)),
                ("links", models.JSONField(default=list)),
                ("flagged", models.JSONField(default=list)),
                ("failure", models.TextField(blank=True)),
                (
                    "problem",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="copies",
                        to="web.problem",
                    ),
                ),
            ],
        ),
    )
