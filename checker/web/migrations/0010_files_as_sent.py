"""Submissions keep their files as they were sent, and their entry point."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("web", "0009_sources_of_facts"),)
    operations = (
        migrations.CreateModel(
            name="Content",
            fields=[
                ("sha256", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("size", models.IntegerField()),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="submission", name="entry", field=models.TextField(blank=True)
        ),
        migrations.AddField(
            model_name="submission", name="entry_note", field=models.JSONField(null=True)
        ),
        migrations.AddField(
            model_name="submission", name="left_out", field=models.JSONField(default=list)
        ),
        migrations.AddField(
            model_name="submission", name="unread", field=models.JSONField(default=list)
        ),
        migrations.AddField(model_name="trial", name="entry", field=models.TextField(blank=True)),
        migrations.AddField(
            model_name="trial", name="entry_note", field=models.JSONField(null=True)
        ),
        migrations.AddField(
            model_name="trial", name="unread", field=models.JSONField(default=list)
        ),
        migrations.CreateModel(
            name="SubmissionFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("path", models.TextField()),
                ("as_sent", models.BooleanField()),
                (
                    "content",
                    models.ForeignKey(on_delete=models.PROTECT, related_name="+", to="web.content"),
                ),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="files", to="web.submission"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
    )
