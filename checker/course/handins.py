"""A class's hand-ins, one for each student, from a folder or a zip."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from checker.course.choose import USUAL_NAMES, candidates, program_from
from checker.course.gather import gather, listing
from checker.course.layouts import Part, from_platform, parts_of
from checker.errors import InputError
from checker.package.archive import unpack
from checker.package.model import Problem, Program, clean
from checker.report.escape import visible
from checker.submission.source import submission_source
from sandbox.languages import LANGUAGES, language_of

MOST_STUDENTS = 20_000
MOST_WRAPPERS = 8
NAMES_LISTED = 4
_NOBODYS = re.compile(r"readme.*|.*\.(csv|tsv|xlsx?|ods)", re.I)


class Trouble(StrEnum):
    """Why a hand-in was not judged. It stands where the verdict would."""

    MISSING = "MISSING"
    EMPTY = "EMPTY"
    DOUBLED = "DOUBLED"
    UNREADABLE = "UNREADABLE"


@dataclass(frozen=True)
class HandIn:
    student: str
    id: str = ""
    late: bool = False
    program: Program | None = None
    trouble: Trouble | None = None  # if there is no program
    note: str = ""


def read_handins(
    source: Path,
    problem: Problem,
    starters: Collection[bytes] = (),
    wanted: str = "",
    ignored: Collection[Path] = (),
) -> list[HandIn]:
    """In order of name. `wanted` is a glob that picks among a student's files."""
    if not source.exists():
        raise InputError(f"There is no folder or zip {source}. Check its name.")
    if not source.is_dir() and language_of(source.name):
        raise InputError(f"{source} is one program. Name its folder, or use `sokol check`.")
    skip = {path.resolve() for path in ignored}
    untouched = {clean(text).strip() for text in starters}
    by_owner: dict[tuple[str, str], list[Part]] = {}
    with TemporaryDirectory(prefix="sokol-") as scratch:
        try:
            top = _opened(source, Path(scratch)).resolve()
            for part in _parts(top, Path(scratch), problem.name, skip):
                by_owner.setdefault(part.owner, []).append(part)
        except OSError as error:
            raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from None
        if not by_owner:
            raise InputError(f"{source} holds no hand-ins: a file or a folder for each student.")
        if len(by_owner) > MOST_STUDENTS:
            raise InputError(f"{source} has more than {MOST_STUDENTS:,} students. Split it.")
        return [_handin(by_owner[owner], problem, untouched, wanted) for owner in sorted(by_owner)]


def _opened(path: Path, scratch: Path) -> Path:
    if path.is_dir():
        return path
    folder = Path(mkdtemp(dir=scratch), path.stem.strip(".") or "export")
    unpack(path, folder, empty_folders=True)
    return folder


def _parts(folder: Path, scratch: Path, problem: str, skip: Collection[Path]) -> Iterator[Part]:
    def entries(folder: Path) -> list[Path]:
        found = (path for path in listing(folder) if path not in skip)
        return [path for path in found if path.is_dir() or not _NOBODYS.fullmatch(path.name)]

    paths = entries(folder)
    for _ in range(MOST_WRAPPERS):
        if len(paths) != 1 or not _may_wrap(paths[0]):
            break
        inside = entries(inner := _opened(paths[0], scratch))
        solution = any(
            language_of(path.name) and path.stem.lower() in (*USUAL_NAMES, problem)
            for path in inside
        )
        # A class of one: this is the student's own folder.
        if not inside or (solution and len(inside) <= 2) or _is_clone(inner):
            break
        paths = inside
    groups = [path for path in paths if _may_wrap(path) and _is_export(path)]
    for group in groups:
        yield from parts_of(entries(group))
    yield from parts_of([path for path in paths if path not in groups])


def _may_wrap(path: Path) -> bool:
    folder = path.is_dir() or path.suffix.lower() == ".zip"
    return folder and not path.is_symlink() and not from_platform(path.name)


def _is_clone(folder: Path) -> bool:
    """One student's repository, and not one in which the instructor keeps the class's work."""
    return (folder / ".git").exists() and folder.parent.name.endswith("-submissions")


def _is_export(path: Path) -> bool:
    """A whole export beside others, as for each group of a course."""
    try:
        names = [entry.name for entry in listing(path)]
    except OSError:
        return False
    sure = len(names) > 1 or any("_assignsubmission_" in name for name in names)
    return sure and all(map(from_platform, names))


def _handin(
    parts: Sequence[Part], problem: Problem, starters: Collection[bytes], wanted: str
) -> HandIn:
    last = max(parts, key=lambda part: part.upload)
    handin = HandIn(visible(last.student), last.id, last.late)
    try:
        found = gather(parts)
        names = candidates(found.sources, problem.name, starters, wanted)
        if len(names) > 1:
            note = f"More than one file could be the solution: {_listed(names)}."
            return replace(handin, trouble=Trouble.DOUBLED, note=note)
        if not names and found.sources:
            note = f"Nothing is written in {_listed(list(found.sources))}."
            return replace(handin, trouble=Trouble.EMPTY, note=note)
        if not names and all(_NOBODYS.fullmatch(name) for name in found.others):
            return replace(handin, trouble=Trouble.EMPTY, note="It holds no program.")
        if not names:
            known = ", ".join(language.extensions[0] for language in LANGUAGES)
            raise InputError(f"It holds no source file ({known}), only {_listed(found.others)}.")
        program = program_from(names[0], found.sources)
        submission_source(problem, program)
    except InputError as error:
        return replace(handin, trouble=Trouble.UNREADABLE, note=visible(str(error)))
    notes = dict.fromkeys(found.notes)
    if clean(found.sources[names[0]]).strip() in starters and len(program.files) == 1:
        notes["It is the starter file, unchanged."] = None
    if sum(language_of(name) is not None for name in found.sources) > len(program.files):
        notes[f"Of several source files, {names[0]} was judged."] = None
    return replace(handin, program=program, note=" ".join(notes))


def _listed(names: Sequence[str]) -> str:
    more = len(names) - NAMES_LISTED
    return ", ".join(names[:NAMES_LISTED]) + (f" and {more} more" if more > 0 else "")
