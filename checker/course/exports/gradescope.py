"""Gradescope's export: a folder for each submission, and an index that says whose it is."""

from contextlib import suppress
from datetime import datetime

import yaml

from checker.course.exports.part import Part
from checker.errors import InputError
from checker.submission.tree import Item, Kind
from sokol_i18n import _

INDEX = "submission_metadata.yml"


def gradescope_parts(folder: Item) -> list[Part]:
    """A group's submission gives a part for each member."""
    children, parts = folder.children(), []
    # This loader builds nothing but strings, lists and mappings, whatever Ruby's tags say.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        for name, record in yaml.load(children[INDEX].read(), loader).items():
            item = children.get(name, Item(name, Kind.FOLDER))
            for member in record[":submitters"]:
                email = str(member.get(":email", ""))
                part = Part(
                    item,
                    str(member.get(":name", "")) or email,
                    "" if item.kind is Kind.FOLDER else name,
                    str(member.get(":sid", "")) or email,
                    submitted_at=_time(str(record.get(":created_at", ""))),
                    email=email,
                    team=name if len(record[":submitters"]) > 1 else "",
                )
                parts.append(part)
    except (yaml.YAMLError, AttributeError, LookupError, TypeError):
        message = _("{name} is not as Gradescope writes it. Export the submissions again.")
        raise InputError(message.format(name=INDEX)) from None
    return parts


def _time(text: str) -> datetime | None:
    """From a time such as "2026-03-01 18:04:05.123456000 Z"."""
    with suppress(ValueError):
        return datetime.fromisoformat(text.replace(" ", "T", 1).replace(" ", ""))
    return None
