"""Results so far, by all that they depend on, so that a run resumes and never gives a stale one."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter

import checker
from checker.errors import InputError
from checker.judge.pictures import Picture
from checker.judge.result import Result
from checker.package.files import walk
from checker.package.model import Problem, Program

# Sokol's own code is part of every key, so no release ever reads what another one stored.
_CODE = ("checker/judge", "checker/package", "checker/course", "sandbox", "reference")
_PACKAGE_FILES = ("problem.yaml", "sokol.yaml")
_PACKAGE_FOLDERS = (
    "data",
    "include",
    "submissions",
    "graders",
    "output_validator",
    "output_validators",
    "output_visualizer",
)
_TABLE = "CREATE TABLE IF NOT EXISTS judged_v1 (key TEXT PRIMARY KEY, setting TEXT, data BLOB)"


@dataclass(frozen=True)
class Judged:
    result: Result
    pictures: tuple[Picture, ...] = ()


_JUDGED = TypeAdapter(
    tuple[Result, tuple[Picture, ...]],
    config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"),
)


class Journal:
    def __init__(self, database: sqlite3.Connection, setting: str) -> None:
        self._database, self._setting = database, setting

    def get(self, program: Program) -> Judged | None:
        query = "SELECT data FROM judged_v1 WHERE key = ?"
        row = self._database.execute(query, [self._key(program)]).fetchone()
        return Judged(*_JUDGED.validate_json(row[0])) if row else None

    def put(self, program: Program, judged: Judged) -> None:
        data = _JUDGED.dump_json((judged.result, judged.pictures))
        row = self._key(program), self._setting, data
        self._database.execute("INSERT OR REPLACE INTO judged_v1 VALUES (?, ?, ?)", row)

    def clear(self) -> None:
        self._database.execute("DELETE FROM judged_v1")

    def _key(self, program: Program) -> str:
        return hashlib.sha256(ascii((self._setting, program)).encode()).hexdigest()


@contextmanager
def open_journal(path: Path, setting: str) -> Iterator[Journal]:
    """What was judged in another `setting` is dropped."""
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute(_TABLE)
            database.execute("DELETE FROM judged_v1 WHERE setting != ?", [setting])
            yield Journal(database, setting)
    except sqlite3.Error as error:
        raise InputError(
            f"{path}, which holds the results so far, cannot be used ({error}). "
            "Delete it to start afresh."
        ) from None


def setting_of(problem: Problem, *options: object) -> str:
    """A digest of all that a result depends on besides the program."""
    files = [problem.root / name for name in _PACKAGE_FILES if (problem.root / name).is_file()]
    for folder in _PACKAGE_FOLDERS:
        files += [Path(entry) for _, entry in walk(problem.root, folder)]
    facts = problem.name, problem.limits, options, _code_digest(), _digest(problem.root, files)
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


@cache
def _code_digest() -> str:
    top = Path(checker.__file__).parents[1]
    return _digest(top, sorted(path for folder in _CODE for path in (top / folder).rglob("*.py")))


def _digest(top: Path, files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(ascii(path.relative_to(top).as_posix()).encode())
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
