"""Adds what a long queue needs: early trials, and the times behind its estimates."""
# ruff: noqa: RUF012

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("web", "0005_final_test_and_marks"),
    ]

    operations = [
        migrations.AddField(
            model_name="problem",
            name="usual_seconds",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="trial",
            name="seconds",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="trial",
            name="submission",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.CASCADE, to="web.submission"
            ),
        ),
    ]
