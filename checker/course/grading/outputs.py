"""The files that one run writes, all named after its CSV."""

import glob
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from checker.course.exports.handins import HandIn
from checker.errors import InputError
from checker.report.save import prepare, save
from checker.submission.tree import on_disk
from sokol_i18n import _

LONGEST_NAME = 50  # of a page, in letters
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.I)  # on Windows
_IN_EVERY_PAGE = b"default-src 'none'"


class Row(BaseModel, frozen=True):
    """What was written for one student, by which the next run finds a typed score."""

    student: str
    id: str = ""
    person: str = ""  # who they are in the roster
    page: str
    handin: str = ""  # its digest
    score: float | None = None
    typed_for: str | None = None  # if a person typed the score: the hand-in's digest at the time

    @classmethod
    def of(cls, handin: HandIn, page: str) -> Self:
        who = handin.person
        person = who.platform_id or who.best_login or who.name if who else ""
        return cls(
            student=handin.student, id=handin.id, person=person, page=page, handin=handin.digest
        )


class Record(BaseModel, frozen=True):
    """What a CSV is tied to. Unlike the journal, it is no cache: later releases must read it."""

    problem: str
    salt: str = ""  # of its private set
    finished: bool = False  # the CSV has been written
    rows: tuple[Row, ...] = ()
    text: str = ""  # the CSV as written


@dataclass(frozen=True)
class Outputs:
    """Only the pages and their zip are fit for students."""

    csv: Path

    @property
    def pages(self) -> Path:
        return self._beside("{stem}-feedback")

    @property
    def pages_zip(self) -> Path:
        return self._beside("{stem}-feedback.zip")

    @property
    def summary(self) -> Path:
        return self._beside("{stem}-summary.html")

    @property
    def upload(self) -> Path:
        return self._beside("{stem}-upload.csv")

    @property
    def journal(self) -> Path:
        return self._beside(".{name}.resume")

    @property
    def paths(self) -> tuple[Path, ...]:
        kept = self.csv.parent.glob(f"{glob.escape(self.csv.stem)}-outdated-*.csv")
        return self.csv, self.pages, self.pages_zip, self.summary, self.upload, *kept

    def read_record(self, problem: str) -> Record:
        """A new one for a new CSV. Raises InputError if the CSV holds another problem's grades."""
        prepare(self.csv, ".csv")
        try:
            record = Record.model_validate_json(self._record.read_bytes())
        except FileNotFoundError:
            if self.read_csv():
                message = _(
                    "{path} is there already, and may hold other grades. Give --csv another name."
                )
                raise InputError(message.format(path=self.csv)) from None
            record = Record(problem=problem)
        except (OSError, ValidationError):
            message = _("{path} is damaged. Delete it, or give --csv another name.")
            raise InputError(message.format(path=self._record)) from None
        if not self.csv.exists() and (record.finished or record.problem != problem):
            return Record(problem=problem)
        if record.problem != problem:
            message = _("{path} holds the grades for {problem}. Give --csv another name.")
            raise InputError(message.format(path=self.csv, problem=record.problem))
        return record

    def read_csv(self) -> bytes:
        return on_disk(self.csv).read() if self.csv.is_file() else b""

    def write_record(self, record: Record) -> None:
        save(self._record, record.model_dump_json().encode())

    def keep_copy(self, data: bytes) -> Path:
        """Of the CSV as a person saved it, under a name that no file has."""
        save(path := self._unused("edited"), data)
        return path

    def retire_upload(self) -> Path | None:
        """For a run that writes none. It is renamed, since a person may have added to it."""
        if not self.upload.is_file():
            return None
        try:
            return self.upload.rename(self._unused("outdated"))
        except OSError as error:
            raise _cannot_remove(error) from None

    def clear(self) -> None:
        """Removes what an earlier run made for students: it may show secret cases or old grades."""
        prepare(self.pages / "page.html", ".html")
        try:
            for page in self.pages.glob("*.html"):
                with page.open("rb") as file:
                    is_ours = _IN_EVERY_PAGE in file.read(1000)
                if is_ours:
                    page.unlink()
            self.pages_zip.unlink(missing_ok=True)
        except OSError as error:
            raise _cannot_remove(error) from None

    def _unused(self, word: str) -> Path:
        names = (self._beside(f"{{stem}}-{word}-{number}.csv") for number in count(1))
        return next(name for name in names if not name.exists())

    @property
    def _record(self) -> Path:
        return self._beside(".{name}.json")

    def _beside(self, pattern: str) -> Path:
        return self.csv.with_name(pattern.format(stem=self.csv.stem, name=self.csv.name))


def _cannot_remove(error: OSError) -> InputError:
    message = _("Cannot remove {path}: {reason}. Close it if it is open.")
    return InputError(message.format(path=error.filename, reason=error.strerror))


def page_names(handins: Sequence[HandIn]) -> Iterator[str]:
    """They differ from one another even where letter case does not count."""
    taken: set[str] = set()
    for handin in handins:
        name = "_".join(filter(None, (handin.student[:LONGEST_NAME], handin.id[:20])))
        stem = re.sub(r"[^\w -]+", "_", name).strip(" -") or "_"
        name, copies = f"{stem}_" if _RESERVED.fullmatch(stem) else stem, 1
        while name.casefold() in taken:
            copies += 1
            name = f"{stem} ({copies})"
        taken.add(name.casefold())
        yield f"{name}.html"
