"""The zip of all submissions, which the server writes and `sokol grade` reads.

Each submission is the file `PROBLEM/LOGIN/NUMBER-NAME`, as `pack` made it, and INDEX lists them.
For people to read, the folder `PROBLEM/LOGIN/NUMBER` may have its files as they were sent.
"""

import re
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import IO, Literal

from pydantic import AwareDatetime, BaseModel, ValidationError

from checker.errors import InputError
from checker.submission.tree import Item, Kind
from sokol_i18n import _

INDEX = "sokol-submissions.json"


class ServerSubmission(BaseModel, frozen=True):
    """One submission to the server."""

    number: int
    problem: str
    login: str
    name: str = ""
    email: str = ""
    filename: str
    submitted_at: AwareDatetime
    late: bool = False
    counts: bool = False  # it is the one that the student's grade comes from
    language: str = ""  # if the student named one
    unread: tuple[str, ...] = ()  # as in Submitted

    @property
    def path(self) -> tuple[str, ...]:
        parts = self.problem, self.login, f"{self.number}-{self.filename}"
        return tuple(re.sub(r"[^\w@+.-]|^\.|\.$", "_", part) for part in parts)


class _Index(BaseModel):
    version: Literal[1] = 1
    submissions: list[ServerSubmission]


def write_submissions(
    file: IO[bytes], submissions: Iterable[tuple[ServerSubmission, bytes, Mapping[str, bytes]]]
) -> None:
    """Each with its packed program and its files as sent. They need not all be in memory."""
    listed = []
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for sent, source, files in submissions:
            folder, time = "/".join(sent.path[:2]), sent.submitted_at.timetuple()[:6]
            named = {f"{sent.number}/{path}": data for path, data in files.items()}
            for name, data in {sent.path[2]: source, **named}.items():
                archive.writestr(
                    zipfile.ZipInfo(f"{folder}/{name}", time), data, zipfile.ZIP_DEFLATED
                )
            listed.append(sent)
        archive.writestr(INDEX, _Index(submissions=listed).model_dump_json(indent=1))


def read_submissions(folder: Item, problem: str) -> list[tuple[ServerSubmission, Item]]:
    """For each student, the submission that counts, or else the latest."""
    try:
        everything = _Index.model_validate_json(folder.children()[INDEX].read()).submissions
    except ValidationError:
        message = _("{name} is damaged, or from a newer Sokol. Download the submissions again.")
        raise InputError(message.format(name=INDEX)) from None
    problems = sorted({sent.problem for sent in everything})
    if len(problems) > 1 and problem not in problems:
        message = _("The export has no submissions to {problem}, only to {others}.")
        raise InputError(message.format(problem=problem, others=", ".join(problems)))
    wanted = (sent for sent in everything if len(problems) == 1 or sent.problem == problem)
    chosen = {s.login: s for s in sorted(wanted, key=lambda s: (s.counts, s.submitted_at))}
    return [(sent, _file(folder, sent)) for sent in chosen.values()]


def _file(folder: Item, sent: ServerSubmission) -> Item:
    item: Item | None = folder
    for name in sent.path:
        item = item and item.children().get(name)
    if not item or item.kind is not Kind.FILE:
        message = _("The export lacks {path}. Download the submissions again.")
        raise InputError(message.format(path="/".join(sent.path)))
    return replace(item, name=sent.filename)
