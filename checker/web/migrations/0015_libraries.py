"""The libraries that an assignment allows, and the release of a handout."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("web", "0014_no_old_rules"),)

    operations = (
        migrations.AddField(
            model_name="assignment",
            name="libraries",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="package",
            name="libraries",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="task",
            name="handout_released",
            field=models.BooleanField(default=False),
        ),
    )
