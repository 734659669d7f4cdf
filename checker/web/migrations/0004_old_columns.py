"""Drops what the previous migration has moved, and makes the new columns required."""
# ruff: noqa: RUF012

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("web", "0003_first_course"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="statement",
            name="package",
        ),
        migrations.AlterModelOptions(
            name="picture",
            options={"ordering": ("id",)},
        ),
        migrations.RemoveConstraint(
            model_name="judgement",
            name="one_result",
        ),
        migrations.RemoveConstraint(
            model_name="judgement",
            name="one_trial",
        ),
        migrations.RemoveIndex(
            model_name="judgement",
            name="trials",
        ),
        migrations.RemoveIndex(
            model_name="judgement",
            name="web_judgeme_verdict_69ef4c_idx",
        ),
        migrations.RemoveField(
            model_name="judgement",
            name="old_data",
        ),
        migrations.RemoveField(
            model_name="judgement",
            name="rejudge",
        ),
        migrations.RemoveField(
            model_name="package",
            name="hints",
        ),
        migrations.RemoveField(
            model_name="package",
            name="open_cases",
        ),
        migrations.RemoveField(
            model_name="picture",
            name="data",
        ),
        migrations.RemoveField(
            model_name="user",
            name="group",
        ),
        migrations.AlterField(
            model_name="assignment",
            name="course",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="assignments",
                to="web.course",
            ),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="late_penalty",
            field=models.PositiveSmallIntegerField(
                default=10, validators=[django.core.validators.MaxValueValidator(100)]
            ),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="opens",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="judgement",
            name="partial_points",
            field=models.FloatField(null=True),
        ),
        migrations.AlterField(
            model_name="judgement",
            name="points",
            field=models.FloatField(null=True),
        ),
        migrations.AlterField(
            model_name="judgement",
            name="verdict",
            field=models.CharField(db_index=True, max_length=3),
        ),
        migrations.AlterField(
            model_name="node",
            name="trouble",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AlterField(
            model_name="package",
            name="state",
            field=models.CharField(
                choices=[
                    ("checking", "being verified"),
                    ("refused", "refused"),
                    ("verified", "verified"),
                ],
                default="checking",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="picture",
            name="image",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="pictures", to="web.image"
            ),
        ),
        migrations.AlterField(
            model_name="picture",
            name="judgement",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pictures",
                to="web.judgement",
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="course",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="problems",
                to="web.course",
            ),
        ),
        migrations.AlterField(
            model_name="problem",
            name="name",
            field=models.CharField(max_length=100),
        ),
        migrations.AlterField(
            model_name="rejudge",
            name="problem",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rejudges",
                to="web.problem",
            ),
        ),
        migrations.AlterField(
            model_name="task",
            name="partial",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="task",
            name="problem",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="task", to="web.problem"
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="is_active",
            field=models.BooleanField(default=True),
        ),
        migrations.AlterField(
            model_name="user",
            name="is_staff",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["kind"], name="web_job_kind_6c60de_idx"),
        ),
        migrations.AddConstraint(
            model_name="draft",
            constraint=models.UniqueConstraint(fields=("student", "problem"), name="one_draft"),
        ),
        migrations.AddConstraint(
            model_name="group",
            constraint=models.UniqueConstraint(fields=("course", "name"), name="one_group_name"),
        ),
        migrations.AddConstraint(
            model_name="groupdeadline",
            constraint=models.UniqueConstraint(fields=("task", "group"), name="one_group_deadline"),
        ),
        migrations.AddConstraint(
            model_name="judgement",
            constraint=models.UniqueConstraint(
                fields=("submission", "generation"), name="one_judgement"
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("course", "user"), name="one_membership"),
        ),
        migrations.AddConstraint(
            model_name="problem",
            constraint=models.UniqueConstraint(fields=("course", "name"), name="one_problem_name"),
        ),
        migrations.AddConstraint(
            model_name="rejudge",
            constraint=models.UniqueConstraint(
                condition=models.Q(("open", True)), fields=("problem",), name="one_open_rejudge"
            ),
        ),
        migrations.DeleteModel(
            name="Statement",
        ),
    ]
