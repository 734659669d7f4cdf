"""Adds the rank of each decision's maker, pinned grades, and what a final entry remembers."""

from django.db import migrations, models


def _submission() -> models.ForeignKey[models.Model]:
    return models.ForeignKey("web.submission", models.CASCADE, null=True, related_name="+")


def _id() -> tuple[str, models.BigAutoField[int, int]]:
    options = {"auto_created": True, "serialize": False, "verbose_name": "ID"}
    return "id", models.BigAutoField(primary_key=True, **options)  # type: ignore[arg-type]


class Migration(migrations.Migration):
    dependencies = (("web", "0011_entry_points"),)
    operations = (
        *(
            migrations.AddField(model, "by_instructor", models.BooleanField(default=True))
            for model in ("comment", "extension", "mark", "void")
        ),
        migrations.RenameField("finalentry", "chosen", "students_choice"),
        migrations.AddField("finalentry", "instructors_choice", _submission()),
        migrations.AddField("finalentry", "closed", models.DateTimeField(null=True)),
        migrations.AddField("finalentry", "seen", models.BigIntegerField(default=0)),
        migrations.AddField("finalentry", "binding", models.BooleanField(default=False)),
        migrations.AddField("finalentry", "given_up", models.JSONField(default=list)),
        migrations.CreateModel(
            "Reinstatement",
            [
                _id(),
                (
                    "submission",
                    models.OneToOneField(
                        "web.submission", models.CASCADE, related_name="reinstatement"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "Pin",
            [
                _id(),
                ("student", models.ForeignKey("web.user", models.CASCADE, related_name="pins")),
                ("problem", models.ForeignKey("web.problem", models.CASCADE, related_name="pins")),
                ("grade", models.JSONField(null=True)),
                ("last_submission", models.BigIntegerField()),
                ("awaits", models.CharField(blank=True, max_length=10)),
            ],
            {
                "constraints": [
                    models.UniqueConstraint(fields=("problem", "student"), name="one_pin")
                ]
            },
        ),
    )
