"""Earlier releases gave every visualiser the student's program, which a gallery must not show.

The bundled problems' visualisers never read it.
"""

from typing import Any

from django.db import migrations
from django.db.models import F, Value
from django.db.models.functions import Concat


def forwards(apps: Any, editor: Any) -> None:
    pictures = apps.get_model("web", "Picture")._default_manager.using(editor.connection.alias)
    drawn = pictures.filter(name__startswith="teamimage", judgement__isnull=False)
    drawn.exclude(judgement__package__origin="Sokol").update(
        name=Concat(Value("with-source-"), F("name"))
    )


class Migration(migrations.Migration):
    dependencies = (("web", "0019_standings"),)
    operations = (migrations.RunPython(forwards),)
