"""Whose a file or folder is, by how Moodle, Canvas, GitHub Classroom or a person names it."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

# A folder, with or without the last underscore; or a file, with its own name after it.
_MOODLE = re.compile(
    r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_(?P<file>.*))?", re.DOTALL
)
_CANVAS = re.compile(
    r"((?!(LATE_)?anon_)(?P<name>.*?)_)?(?P<late>LATE_|late_)?(?P<id>\d+|anon_[^_]+)_"
    r"((?P<upload>\d+)_(?P<file>.+)|(text|link)\.html)",
    re.DOTALL,
)
_AGAIN = re.compile(r"(-\d{1,2})+(?=\.\w+$)")
# What browsers and file managers add to the name of a copy.
_COPY = re.compile(r"( ?\(\d{1,2}\)| [-—] (copy|копия)| copy( \d+)?)+$", re.I)
_EXTENSION = re.compile(r"(\.(py|go|c|cpp|tar))?\.[a-z][\w+]{0,4}$", re.I)


@dataclass(frozen=True)
class Part:
    """One of the files and folders that a student handed in."""

    path: Path
    student: str
    file: str  # its name as the student gave it; "" for a folder
    id: str = ""  # the platform's number for the student
    late: bool = False
    upload: int = 0  # Canvas numbers the uploads in order of arrival

    @property
    def owner(self) -> tuple[str, str]:
        return self.student.casefold(), self.id


def from_platform(name: str) -> bool:
    return bool(_MOODLE.fullmatch(name) or _CANVAS.fullmatch(name))


def parts_of(paths: Sequence[Path]) -> list[Part]:
    """For the entries of one folder."""
    names = [unicodedata.normalize("NFC", path.name) for path in paths]
    uploads = Counter(m["upload"] for m in map(_CANVAS.fullmatch, names) if m and m["upload"])
    prefix = _assignment(paths)
    parts = []
    for path, name in zip(paths, names, strict=True):
        moodle, canvas = _MOODLE.fullmatch(name), _CANVAS.fullmatch(name)
        if moodle:
            file = "" if path.is_dir() else moodle["file"] or name
            parts.append(Part(path, moodle["name"], file, moodle["id"] or ""))
        elif path.is_dir():
            parts.append(Part(path, _COPY.sub("", name.removeprefix(prefix)) or name, ""))
        # A number that repeats is no upload's, as in lab_2026_3_ivanov.py.
        elif canvas and uploads[canvas["upload"]] <= 1:
            student, file = canvas["name"] or canvas["id"], canvas["file"] or name
            upload = int(canvas["upload"] or 0)
            parts.append(Part(path, student, file, canvas["id"], bool(canvas["late"]), upload))
        else:
            parts.append(Part(path, _COPY.sub("", _EXTENSION.sub("", name)) or name, name))
    return parts


def under_first_names(parts: Sequence[Part]) -> list[Part]:
    """Canvas renames lab.py to lab-1.py when it comes again. But task-1 and task-2 stay two."""
    given = {part.file for part in parts}
    firsts = [_AGAIN.sub("", part.file) if part.upload else part.file for part in parts]
    alike = Counter(firsts)
    return [
        replace(part, file=first) if first in given or alike[first] == 1 else part
        for part, first in zip(parts, firsts, strict=True)
    ]


def _assignment(paths: Sequence[Path]) -> str:
    """GitHub Classroom clones ASSIGNMENT-LOGIN into the folder ASSIGNMENT-submissions."""
    folders = [path for path in paths if path.is_dir()]
    if folders and (parent := folders[0].parent.name).endswith("-submissions"):
        prefix = parent.removesuffix("submissions")
        if any(folder.name.startswith(prefix) for folder in folders):
            return prefix
    clones = [f.name for f in folders if any(os.path.lexists(f / n) for n in (".git", ".github"))]
    shared = os.path.commonprefix(clones) if len(clones) > 1 else ""  # noqa: RUF071
    return shared[: shared.rfind("-") + 1]
