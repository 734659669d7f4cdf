"""A stored zip's entry point is the file that its result in force names, not one chosen anew."""

import io
import json
import posixpath
import zipfile
import zlib
from typing import Any

from django.db import migrations
from django.db.models import F


def record(apps: Any, editor: Any) -> None:
    database = editor.connection.alias
    judged = (
        apps.get_model("web", "Judgement")
        .objects.using(database)
        .filter(
            generation=F("submission__problem__generation"), submission__filename__iendswith=".zip"
        )
    )
    rows = judged.order_by("pk").values_list("submission", "submission__digest", "data")
    submissions = apps.get_model("web", "Submission").objects.using(database)
    by_digest: dict[str, str] = {}  # an equal program's result names the zip, not the file
    for pk, digest, data in list(rows):
        source = submissions.filter(pk=pk).values_list("source", flat=True).get()
        entry = _entry(bytes(source), json.loads(zlib.decompress(data)))
        if entry := entry or by_digest.get(digest, ""):
            submissions.filter(pk=pk).update(entry=entry)
            if digest:
                by_digest[digest] = entry


def _entry(source: bytes, result: dict[str, Any]) -> str:
    """Empty if it cannot be told. The result has the file's name, and a hint has its path."""
    try:
        names = zipfile.ZipFile(io.BytesIO(source)).namelist()
    except zipfile.BadZipFile:
        return ""
    shown = {name: name.removesuffix(".py") if ".ipynb." in name else name for name in names}
    alike = [name for name in names if posixpath.basename(shown[name]) == result["submission"]]
    if len(alike) > 1:
        hints = json.dumps(result.get("advice", ()), ensure_ascii=False)
        alike = [name for name in alike if f", {shown[name]} was judged" in hints]
    return alike[0] if len(alike) == 1 and result["language"] else ""


class Migration(migrations.Migration):
    dependencies = (("web", "0010_files_as_sent"),)
    operations = (migrations.RunPython(record, migrations.RunPython.noop),)
