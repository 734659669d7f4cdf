"""A student's earlier runs, with the files of each, in the user's data folder.

It is a record for the student alone: no verdict or grade is ever taken from it.
"""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from checker.errors import InputError
from checker.goal import Goal
from checker.judge.result import CaseResult, Verdict
from checker.package.model import Problem, Program
from checker.submission.notebook import is_notebook, shown_name
from checker.submission.read import proper_name
from checker.submission.submitted import Submitted
from sokol_i18n import _

# A notebook with pictures takes megabytes, so only the latest such files and the best are kept.
LARGE_BYTES, MOST_LARGE_FILES = 1 << 20, 20
# `runs` has a score only for a run on all of the cases. A run of release 0.2 has no `details`.
_TABLES = """
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS runs (problem, number, edition, created, program, folder, options,
    verdict, passed, cases, score, PRIMARY KEY (problem, number));
CREATE TABLE IF NOT EXISTS details (problem, number, command, seeds, partial_score,
    PRIMARY KEY (problem, number));
CREATE TABLE IF NOT EXISTS costs (problem, number, edition, name, cost, score,
    PRIMARY KEY (problem, name, number));
CREATE TABLE IF NOT EXISTS files (problem, number, path, digest,
    PRIMARY KEY (problem, number, path));
CREATE TABLE IF NOT EXISTS contents (digest PRIMARY KEY, data);
CREATE TABLE IF NOT EXISTS unfinished (problem PRIMARY KEY, request, data);
"""
_SCORED = "AND edition = ? AND score NOT NULL"
_OF_A_CHECK = "AND coalesce(command, 'check') = 'check'"

Costs = Mapping[str, tuple[float | None, float | None]]  # by case: its cost and its score


@dataclass(frozen=True)
class Version:
    folder: Path
    files: Mapping[str, bytes]  # by POSIX path in the folder; a notebook or a zip is as it is

    def unsaved(self) -> dict[Path, bytes]:
        """The files that are not on the disk as they are here."""
        paths = {self.folder / name: data for name, data in self.files.items()}
        return {p: data for p, data in paths.items() if not p.is_file() or p.read_bytes() != data}


def read_version(path: Path, submitted: Submitted) -> Version:
    """The files from which `submitted` was read."""
    path = Path(os.path.abspath(path))
    if path.suffix.lower() == ".zip" and path.is_file():
        return Version(path.parent, {path.name: path.read_bytes()})
    folder, files = path, {}
    if not path.is_dir():
        # A file in a Go module brings files from the folders above it.
        folder = path.parents[(submitted.entry or "").count("/")]
        is_derived = is_notebook(proper_name(path.name))
        as_read = None if is_derived else submitted.files.get(submitted.entry or "")
        files[path.relative_to(folder).as_posix()] = as_read or path.read_bytes()
    for name, data in submitted.files.items():
        own = folder / shown_name(name)
        # What is not on the disk under this name came out of a notebook or a zip.
        if own.is_file() and ((stored := own.read_bytes()) == data or is_notebook(own.name)):
            files[shown_name(name)] = stored
    return Version(folder, files)


def edited(version: Version, old: Program, new: Program) -> Version:
    """The version with the changes that made `new` from `old`, which keep every line in place."""
    files = dict(version.files)
    for name, source in old.files.items():
        if source == new.files[name]:
            continue
        same = [own for own, data in files.items() if data == source]
        if same:
            files[name if name in same else same[0]] = new.files[name]
            continue
        lines = zip(source.split(b"\n"), new.files[name].split(b"\n"), strict=True)
        changes = {
            a.decode(errors="replace"): b.decode(errors="replace") for a, b in lines if a != b
        }
        notebooks = sorted(filter(is_notebook, files), key=lambda own: own != shown_name(name))
        if not notebooks or not (changed := _edit_notebook(files[notebooks[0]], changes)):
            words = _("The new values cannot be written into {name}. If it is in a zip, unpack it.")
            raise InputError(words.format(name=shown_name(name)))
        files[notebooks[0]] = changed
    return Version(version.folder, files)


def with_edits(version: Version, old: Program, new: Program) -> Version:
    """The version to keep of a run. A zip cannot take new values, but the options record them."""
    with suppress(InputError):
        return edited(version, old, new)
    return version


def _edit_notebook(data: bytes, changes: Mapping[str, str]) -> bytes | None:
    """None unless each of the old lines is in the code cells just once."""
    notebook, replaced = json.loads(data), []
    for cell in notebook.get("cells", ()):
        lines = (
            "".join(cell["source"]).splitlines(keepends=True) if cell["cell_type"] == "code" else []
        )
        for number, line in enumerate(lines):
            if (old := line.rstrip("\r\n")) in changes:
                lines[number] = changes[old] + line[len(old) :]
                cell["source"] = lines if isinstance(cell["source"], list) else "".join(lines)
                replaced.append(old)
    if sorted(replaced) != sorted(changes):
        return None
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"  # as Jupyter does


class HistoryError(InputError):
    """The history's own file cannot be read or written."""


@dataclass(frozen=True)
class Measurement:
    """What a command found out about one program."""

    command: str  # check, compare or tune
    program: str
    options: str  # those that change the result, such as --seed and --set
    verdict: Verdict
    passed: int  # cases, with every seed
    cases: int
    score: float | None  # on the cases that ran; with several seeds, the mean
    partial: bool = False  # the score is of only some cases, so it cannot be the best
    seeds: int = 1


@dataclass(frozen=True, kw_only=True)
class PastRun(Measurement):
    number: int  # from 1, for each problem
    created: datetime
    folder: Path
    other_cases: bool  # it ran on a handout or an earlier version, so it cannot be the best


@dataclass(frozen=True)
class Earlier:
    """A cost or a score from the latest run that had one, and the best that any run had."""

    last: float
    best: float


class History:
    """Of one problem. Made by `open_history`."""

    def __init__(self, database: sqlite3.Connection, problem: Problem) -> None:
        self._database, self._minimise = database, problem.minimise
        self._problem, self._edition = _storable(problem.name), _edition(problem)

    def add(self, run: Measurement, version: Version, costs: Costs) -> None:
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")  # two terminals may check at once
            [(last,)] = self._rows("SELECT max(number) FROM runs WHERE problem = ?")
            number = (last or 0) + 1
            self._insert(
                "runs",
                number,
                self._edition,
                datetime.now().astimezone().isoformat(),
                _storable(run.program),
                os.fsencode(version.folder),
                _storable(run.options),
                run.verdict.value,
                run.passed,
                run.cases,
                None if run.partial else run.score,
            )
            partial_score = run.score if run.partial else None
            self._insert("details", number, run.command, run.seeds, partial_score)
            for name, known in costs.items():
                if known != (None, None):
                    self._insert("costs", number, self._edition, name, *known)
            for path, data in version.files.items():
                self._insert("files", number, os.fsencode(path), digest := _digest(data))
                self._database.execute(
                    "INSERT OR IGNORE INTO contents VALUES (?, ?)", (digest, data)
                )
            if any(len(data) > LARGE_BYTES for data in version.files.values()):
                self._forget_large_files()

    def entries(self) -> list[PastRun]:
        """The oldest first."""
        return self._entries("ORDER BY number")

    def best_entry(self) -> PastRun | None:
        """The first run with the best score on all of the cases."""
        # Where a lower score is better, a failed case would lower the total.
        order = "AND verdict = 'AC' ORDER BY score" if self._minimise else "ORDER BY score DESC"
        return next(iter(self._entries(f"{_SCORED} {order}, number LIMIT 1", self._edition)), None)

    def earlier_score(self) -> Earlier | None:
        """The last is a `check`'s, and the best is any command's."""
        latest = self._entries(
            f"{_SCORED} {_OF_A_CHECK} ORDER BY number DESC LIMIT 1", self._edition
        )
        best = self.best_entry()
        return Earlier(latest[0].score or 0, best.score or 0) if latest and best else None

    def earlier(self, case: CaseResult) -> Earlier | None:
        """The case's costs in earlier checks; its scores if it has no cost."""
        column = "score" if case.objective is None else "cost"
        lower_wins = case.goal is Goal.MIN if column == "cost" else self._minimise
        better = "min" if lower_wins else "max"
        rows = f"""FROM costs NATURAL LEFT JOIN details
            WHERE problem = ? AND edition = ? AND name = ? AND {column} NOT NULL {_OF_A_CHECK}"""
        # Beside max(), SQLite takes a plain column from the row that has the maximum.
        [(last, _number)] = self._rows(
            f"SELECT {column}, max(number) {rows}", self._edition, case.name
        )
        [(best,)] = self._rows(f"SELECT {better}({column}) {rows}", self._edition, case.name)
        return None if last is None else Earlier(last, best)

    def costs(self, entry: PastRun) -> Costs:
        """Of the cases that passed. Empty if the package's cases have changed since."""
        query = """SELECT name, cost, score FROM costs
            WHERE problem = ? AND number = ? AND edition = ? ORDER BY name"""
        rows = self._rows(query, entry.number, self._edition)
        return {name: (cost, score) for name, cost, score in rows}

    def files(self, entry: PastRun) -> dict[str, bytes]:
        """Raises InputError if they are no longer kept."""
        query = """SELECT path, data FROM files NATURAL LEFT JOIN contents
            WHERE problem = ? AND number = ?"""
        files = {os.fsdecode(path): data for path, data in self._rows(query, entry.number)}
        if not files or None in files.values():
            raise InputError(_("The files of run {run} are not kept.").format(run=entry.number))
        return files

    def to_restore(self, entry: PastRun, folder: Path | None = None) -> dict[Path, bytes]:
        """What to write to bring the run's files back, where they were or in `folder`.

        Raises InputError if any of them would replace contents that no run has kept.
        """
        changed = Version(folder or entry.folder, self.files(entry)).unsaved()
        query = "SELECT digest FROM files NATURAL JOIN contents WHERE problem = ?"
        kept = {digest for (digest,) in self._rows(query)}
        for path in changed:
            if path.exists() and not (path.is_file() and _digest(path.read_bytes()) in kept):
                words = _(
                    "{path} has changes that are in no earlier run, so nothing was written. Run "
                    "`sokol check` on it first to keep them, or name another folder with --to."
                )
                raise InputError(words.format(path=path))
        return changed

    def unfinished(self, request: str) -> bytes | None:
        """What the last interrupted `tune` kept, if it was of this very request."""
        query = "SELECT data FROM unfinished WHERE problem = ? AND request = ?"
        return next((data for (data,) in self._rows(query, self._digest_of(request))), None)

    def keep_unfinished(self, request: str, data: bytes | None) -> None:
        self._rows("REPLACE INTO unfinished VALUES (?, ?, ?)", self._digest_of(request), data)

    def _digest_of(self, request: str) -> bytes:
        return _digest(self._edition + request.encode(errors="replace"))

    def _forget_large_files(self) -> None:
        best = self.best_entry()
        query = """SELECT digest FROM files NATURAL JOIN contents
            WHERE problem = ? AND length(data) > ?
            GROUP BY digest ORDER BY max(number = ?) DESC, max(number) DESC"""
        old = self._rows(query, LARGE_BYTES, best.number if best else 0)[MOST_LARGE_FILES:]
        self._database.executemany("DELETE FROM contents WHERE digest = ?", old)

    def _entries(self, rest_of_query: str, *values: object) -> list[PastRun]:
        query = f"""SELECT number, created, folder, coalesce(command, 'check'), program, options,
                verdict, passed, cases, coalesce(score, partial_score), partial_score NOT NULL,
                coalesce(seeds, 1), edition
            FROM runs NATURAL LEFT JOIN details WHERE problem = ? {rest_of_query}"""
        return [_past_run(row, self._edition) for row in self._rows(query, *values)]

    def _insert(self, table: str, *values: object) -> None:
        self._rows(f"INSERT INTO {table} VALUES (?{', ?' * len(values)})", *values)

    def _rows(self, query: str, *values: object) -> Sequence[sqlite3.Row]:
        """The query's first placeholder stands for the problem."""
        return self._database.execute(query, (self._problem, *values)).fetchall()


@contextmanager
def open_history(problem: Problem) -> Iterator[History]:
    path = user_data_path("sokol", appauthor=False) / "runs.sqlite3"
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.executescript(_TABLES)
            yield History(database, problem)
    except (OSError, sqlite3.Error) as error:
        words = _("The history in {path} cannot be used: {reason}. If it is damaged, delete it.")
        reason = getattr(error, "strerror", None) or error
        raise HistoryError(words.format(path=path, reason=reason)) from None


def _past_run(row: sqlite3.Row, edition: bytes) -> PastRun:
    number, at, folder, command, name, options, code, *rest = row
    passed, cases, score, partial, seeds, own_edition = rest
    return PastRun(
        *(command, name, options, Verdict(code), passed, cases, score, bool(partial), seeds),
        number=number,
        created=datetime.fromisoformat(at),
        folder=Path(os.fsdecode(folder)),
        other_cases=own_edition != edition,
    )


def _edition(problem: Problem) -> bytes:
    """Changes with a scored problem's inputs and answers. Only runs of one edition are compared."""
    cases = problem.cases if problem.scoring else ()
    files = (read() for case in cases for read in (case.read_input, case.read_answer))
    return _digest(b"".join(map(_digest, files)))


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def _storable(name: str) -> str:
    """A file's name may hold bytes that are not text."""
    return name.encode(errors="replace").decode()
