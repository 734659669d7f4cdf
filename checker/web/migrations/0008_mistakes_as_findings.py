"""A result's first hint was its words by language. It becomes a finding that holds those words."""

import re
from typing import Any

from django.db import migrations

# From here on the words quoted one student's output or code.
_PARTICULARS = re.compile(r" (It printed “|See |On \S+: |Выведено: «|См\. |На тесте \S+: ).*")


def convert(apps: Any, editor: Any) -> None:
    judgements = apps.get_model("web", "Judgement").objects.using(editor.connection.alias)
    for pk, words in list(judgements.filter(mistake__isnull=False).values_list("pk", "mistake")):
        text = {code: _PARTICULARS.sub("", each) for code, each in (words or {}).items()}
        finding = {"code": "earlier_hint", "values": {"text": text}}
        judgements.filter(pk=pk).update(mistake=finding if text else None)


class Migration(migrations.Migration):
    dependencies = (("web", "0007_own_rule"),)
    operations = (migrations.RunPython(convert),)
