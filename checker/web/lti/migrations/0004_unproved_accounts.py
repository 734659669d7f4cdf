from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("lti", "0003_read_back"),)
    operations = (migrations.AddField("account", "unproved", models.BooleanField(default=False)),)
