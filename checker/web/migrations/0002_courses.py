"""Adds the tables and columns of courses. The next migration fills them."""
# ruff: noqa: RUF012

import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("web", "0001_initial"),
    ]

    operations = [
        migrations.RenameField(
            model_name="judgement",
            old_name="data",
            new_name="old_data",
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("kind", models.CharField(max_length=30)),
                ("subject", models.CharField(blank=True, max_length=400)),
                (
                    "before",
                    models.JSONField(
                        encoder=django.core.serializers.json.DjangoJSONEncoder, null=True
                    ),
                ),
                (
                    "after",
                    models.JSONField(
                        encoder=django.core.serializers.json.DjangoJSONEncoder, null=True
                    ),
                ),
                ("cause", models.CharField(blank=True, max_length=30)),
                ("reason", models.TextField(blank=True)),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="Course",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True)),
                ("title", models.CharField(max_length=200)),
                ("time_zone", models.CharField(max_length=100)),
                ("archived", models.DateTimeField(blank=True, null=True)),
                ("days_of_24_hours", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.TextField()),
                ("language", models.CharField(max_length=20)),
            ],
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
            ],
            options={
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="GroupDeadline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deadline", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Image",
            fields=[
                ("sha256", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("student", "Student"),
                            ("assistant", "Assistant"),
                            ("instructor", "Instructor"),
                        ],
                        default="student",
                        max_length=10,
                    ),
                ),
                ("active", models.BooleanField(default=True)),
            ],
        ),
        migrations.CreateModel(
            name="Setting",
            fields=[
                ("name", models.CharField(max_length=50, primary_key=True, serialize=False)),
                ("value", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("filename", models.CharField(max_length=100)),
                ("source", models.BinaryField()),
                ("language", models.CharField(blank=True, max_length=20)),
                ("picture_language", models.CharField(default="en", max_length=10)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "cases",
                    models.CharField(
                        choices=[
                            ("samples", "The samples"),
                            ("open", "The open cases"),
                            ("own", "My own input"),
                        ],
                        max_length=10,
                    ),
                ),
                ("input", models.BinaryField(default=b"")),
                ("data", models.BinaryField(null=True)),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
        migrations.AddField(
            model_name="job",
            name="kind",
            field=models.CharField(default="submission", max_length=20),
        ),
        migrations.AddField(
            model_name="job",
            name="student",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="judgement",
            name="data",
            field=models.BinaryField(default=b""),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="judgement",
            name="generation",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="judgement",
            name="mistake",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="judgement",
            name="stopped_early",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="node",
            name="details",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="package",
            name="old_points",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="package",
            name="report_language",
            field=models.CharField(default="en", max_length=10),
        ),
        migrations.AddField(
            model_name="package",
            name="scale",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="package",
            name="uploaded",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="web.archive",
            ),
        ),
        migrations.AddField(
            model_name="problem",
            name="generation",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="rejudge",
            name="best",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="rejudge",
            name="failure",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="rejudge",
            name="open",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="rejudge",
            name="reached",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="rejudge",
            name="runs",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="submission",
            name="digest",
            field=models.CharField(blank=True, db_index=True, max_length=64),
        ),
        migrations.AddField(
            model_name="submission",
            name="language",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="submission",
            name="picture_language",
            field=models.CharField(default="en", max_length=10),
        ),
        migrations.AddField(
            model_name="task",
            name="editorial_released",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="change",
            name="actor",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="person",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="course",
            name="copied_from",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to="web.course"
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="course",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="web.course"
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="course",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="assignments",
                to="web.course",
            ),
        ),
        migrations.AddField(
            model_name="problem",
            name="course",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="problems",
                to="web.course",
            ),
        ),
        migrations.AddField(
            model_name="draft",
            name="problem",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="drafts", to="web.problem"
            ),
        ),
        migrations.AddField(
            model_name="draft",
            name="student",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="drafts",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="group",
            name="course",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="groups", to="web.course"
            ),
        ),
        migrations.AddField(
            model_name="groupdeadline",
            name="group",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deadlines",
                to="web.group",
            ),
        ),
        migrations.AddField(
            model_name="groupdeadline",
            name="task",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="group_deadlines",
                to="web.task",
            ),
        ),
        migrations.AddField(
            model_name="picture",
            name="image",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="pictures",
                to="web.image",
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="course",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="members", to="web.course"
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="groups",
            field=models.ManyToManyField(blank=True, related_name="members", to="web.group"),
        ),
        migrations.AddField(
            model_name="membership",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="trial",
            name="package",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="trials", to="web.package"
            ),
        ),
        migrations.AddField(
            model_name="trial",
            name="student",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="trials",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="trial",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to="web.trial",
            ),
        ),
        migrations.AddField(
            model_name="picture",
            name="trial",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pictures",
                to="web.trial",
            ),
        ),
    ]
