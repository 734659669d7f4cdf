"""The results so far, so that a run resumes, and a second run gives the same grades.

Each is stored under a digest of all that it depends on. That includes Sokol's own code, so no
release ever reads what another one stored.
"""

import hashlib
import re
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

import checker
from checker.errors import DiskFull, InputError
from checker.package.files import entries, walk
from checker.package.model import Problem
from sokol_i18n import _

_TABLE = "CREATE TABLE IF NOT EXISTS judged_v1 (key TEXT PRIMARY KEY, setting TEXT, data BLOB)"

_CODE = ("checker", "sandbox", "reference")
_PACKAGE_FILES = ("problem.yaml", "sokol.yaml")
_PACKAGE_FOLDERS = re.compile(
    r"data|include|submissions|.*(grader|validator|visualizer|generator)s?"
)

T = TypeVar("T")


class Journal:
    """Safe to share between threads."""

    def __init__(self, database: sqlite3.Connection, setting: str) -> None:
        self._database, self._setting = database, setting
        self._lock = threading.Lock()

    def get(self, key: str) -> bytes | None:
        rows = self._run("SELECT data FROM judged_v1 WHERE key = ?", digest_of(self._setting, key))
        return rows[0][0] if rows else None

    def put(self, key: str, data: bytes) -> None:
        row = digest_of(self._setting, key), self._setting, data
        self._run("INSERT OR REPLACE INTO judged_v1 VALUES (?, ?, ?)", *row)

    def remembered(self, key: str, form: TypeAdapter[T], find: Callable[[], T]) -> T:
        if not (stored := self.get(key)):
            self.put(key, stored := form.dump_json(find()))
        return form.validate_json(stored)

    def clear(self) -> None:
        self._run("DELETE FROM judged_v1")

    def _run(self, query: str, *values: object) -> list[tuple[bytes]]:
        with self._lock:
            return self._database.execute(query, values).fetchall()


@contextmanager
def open_journal(path: Path, setting: str) -> Iterator[Journal]:
    """`setting` is a digest of all but the program. What was judged in another is dropped."""
    try:
        database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        with closing(database):
            database.execute("PRAGMA synchronous = NORMAL")
            database.execute(_TABLE)
            database.execute("DELETE FROM judged_v1 WHERE setting != ?", [setting])
            yield Journal(database, setting)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            raise DiskFull(path) from None
        message = _(
            "{path}, which holds the results so far, cannot be used ({error}). "
            "Free some space if the disk is full, or else delete the file to start afresh."
        )
        raise InputError(message.format(path=path, error=error)) from None


def digest_of(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def package_digest(problem: Problem) -> str:
    """Of everything in the package that judging can depend on."""
    files = [problem.root / name for name in _PACKAGE_FILES if (problem.root / name).is_file()]
    for folder in entries(problem.root, ""):
        if folder.is_dir() and _PACKAGE_FOLDERS.fullmatch(folder.name):
            files += [Path(entry) for _, entry in walk(problem.root, folder.name)]
    return _files_digest(problem.root, files)


@cache
def code_digest() -> str:
    top = Path(checker.__file__).parents[1]
    return _files_digest(top, sorted(path for name in _CODE for path in (top / name).rglob("*.py")))


def _files_digest(top: Path, files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(ascii(path.relative_to(top).as_posix()).encode())
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
