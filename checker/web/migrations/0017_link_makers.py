import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("web", "0016_withdrawals"),)

    operations = (
        migrations.AddField(
            model_name="membership",
            name="needs_link",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="user",
            name="link_maker",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    )
