"""Has a worker find the packages that release 0.1.0 rescored by the wrong rule.

Also keeps how long each judging took, for the final test's estimate.
"""

from typing import Any

from django.db import migrations, models


def forwards(apps: Any, editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("web", name)._default_manager.using(editor.connection.alias)

    for package, best in rows("Package").values_list("pk", "best"):
        if best:
            rows("Job").create(kind="own rule", package_id=package, background=True)


class Migration(migrations.Migration):
    dependencies = (("web", "0006_early_results"),)
    operations = (
        migrations.AddField("package", "wrongly_linear", models.BooleanField(default=False)),
        migrations.AddField("judgement", "seconds", models.FloatField(null=True)),
        migrations.RunPython(forwards),
    )
