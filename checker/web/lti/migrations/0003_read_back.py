"""Raw answers give way to causes, which each failed call gets when it is retried."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (
        ("lti", "0002_enrolment_groups"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    )

    operations = (
        migrations.RemoveField("connection", "error"),
        migrations.AddField("connection", "cause", models.CharField(blank=True, max_length=20)),
        migrations.AddField("connection", "detail", models.TextField(blank=True)),
        migrations.AddField("connection", "paused", models.BooleanField(default=False)),
        migrations.RemoveField("delivery", "error"),
        migrations.AddField(
            "delivery",
            "cause",
            models.CharField(blank=True, default="refused", max_length=20),
            preserve_default=False,
        ),
        migrations.AddField("delivery", "detail", models.TextField(blank=True)),
        migrations.AddField("delivery", "resend", models.BooleanField(default=False)),
        migrations.AddField("delivery", "changed_there", models.BooleanField(default=False)),
        migrations.AddField("delivery", "points_there", models.FloatField(null=True)),
        migrations.AddField("enrolment", "launched_as_teacher", models.BooleanField(default=False)),
        migrations.CreateModel(
            "RegistrationLink",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=100, unique=True)),
                ("expires", models.DateTimeField()),
                (
                    "maker",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "PlatformGroup",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=100)),
                ("name", models.CharField(blank=True, max_length=100)),
                ("accounts", models.ManyToManyField(related_name="groups", to="lti.account")),
                (
                    "connection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="groups",
                        to="lti.connection",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
                "constraints": [
                    models.UniqueConstraint(fields=("connection", "key"), name="one_platform_group")
                ],
            },
        ),
    )
