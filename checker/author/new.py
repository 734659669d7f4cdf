"""Starts a package from one of the small working ones in `templates/`."""

import json
import re
from pathlib import Path
from uuid import uuid4

from checker.author import staging
from checker.errors import InputError
from checker.package.catalogue import spelling
from sokol_i18n import _

TEMPLATES = Path(__file__).resolve().with_name("templates")
NAME = re.compile("[a-z0-9]{1,64}")


def new_package(folder: Path, kind: str) -> None:
    """`kind` is "exact", "scored" or "interactive". The folder's name is the problem's."""
    if not NAME.fullmatch(folder.name):
        simpler = spelling(folder.name)
        words = _("A problem's name is 1 to 64 of a-z and 0-9, not '{name}'.")
        advice = " " + _("Try {name}.").format(name=simpler) if NAME.fullmatch(simpler) else ""
        raise InputError(words.format(name=folder.name) + advice)
    with staging.staged(TEMPLATES / kind) as copy:
        text = (copy / "problem.yaml").read_text(encoding="utf-8")
        for key, value in (("name", json.dumps(folder.name.title())), ("uuid", uuid4())):
            text = re.sub(rf"(?m)^{key}: .*", f"{key}: {value}", text)
        staging.put(copy, "problem.yaml", text.encode())
        staging.publish(copy, folder)
