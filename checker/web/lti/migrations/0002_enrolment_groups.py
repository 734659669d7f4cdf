from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("lti", "0001_initial"),)
    operations = (migrations.AddField("enrolment", "groups", models.JSONField(null=True)),)
