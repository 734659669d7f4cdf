"""Reads one student's files, from folders and zips, trusting none of them."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from checker.course.choose import HEADERS
from checker.course.layouts import Part, under_first_names
from checker.errors import InputError
from checker.package.archive import unpack
from checker.package.files import LITTER
from checker.report.escape import visible
from sandbox.languages import language_of

MOST_FILES = 20_000
MOST_SOURCE_BYTES = 16 << 20
MOST_ZIPS = 4
MOST_UNZIPPED_BYTES = 128 << 20  # for each zip
_NOT_THEIRS = {"venv", "site-packages", "node_modules", "CMakeFiles", *LITTER}


@dataclass
class Gathered:
    sources: dict[str, bytes] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)  # the names of files that are no source
    notes: list[str] = field(default_factory=list)
    zips: int = 0
    size: int = 0


def listing(folder: Path) -> list[Path]:
    """Without what tools and file managers leave behind."""
    found = (path for path in folder.iterdir() if path.name not in _NOT_THEIRS)
    return sorted(path for path in found if not path.name.startswith((".", "~$")))


def gather(parts: Sequence[Part]) -> Gathered:
    """Raises InputError if they cannot all be read."""
    found, parts = Gathered(), under_first_names(parts)
    latest: dict[str, int] = {}
    for part in parts:
        latest[part.file] = max(part.upload, latest.get(part.file, 0))
    for part in parts:
        if part.upload < latest[part.file]:
            found.notes.append(f"{part.file} was handed in more than once; the latest counts.")
            continue
        try:
            _add(found, part.path, part.file)
        except OSError as error:
            name = Path(error.filename or part.path).name
            raise InputError(f"{name} cannot be read: {error.strerror}.") from None
    return found


def _add(found: Gathered, top: Path, top_name: str) -> None:
    for path, name in _walk(top, top_name):
        name = visible(name)
        if len(found.sources) + len(found.others) >= MOST_FILES:
            raise InputError(f"It holds more than {MOST_FILES:,} files.")
        if path.is_symlink() or not path.is_file():  # it could lead to anyone's solution
            found.others.append(f"{name} (a link, which is never followed)")
        elif name.lower().endswith(".zip"):
            _add_zip(found, path, name)
        # Notepad adds .txt unseen.
        elif language_of(own := re.sub(r"(?i)\.txt$", "", name)) or own.endswith(HEADERS):
            found.size += path.stat().st_size
            if found.size > MOST_SOURCE_BYTES:
                raise InputError(f"It holds more than {MOST_SOURCE_BYTES >> 20} MiB of source.")
            data = path.read_bytes()
            while found.sources.setdefault(own, data) != data:
                own = f"another/{own}"
        else:
            found.others.append(name)


def _add_zip(found: Gathered, archive: Path, name: str) -> None:
    found.zips += 1
    if found.zips > MOST_ZIPS:
        raise InputError(f"It holds more than {MOST_ZIPS} zips.")
    with TemporaryDirectory(prefix="sokol-") as scratch:
        unpack(
            archive, Path(scratch), name=name, max_bytes=MOST_UNZIPPED_BYTES, max_files=MOST_FILES
        )
        _add(found, Path(scratch), name)


def _walk(top: Path, top_name: str) -> Iterator[tuple[Path, str]]:
    pending = [(top, top_name)]
    while pending:
        path, name = pending.pop()
        if path.is_symlink() or not path.is_dir():
            yield path, name or path.name
        elif not os.path.lexists(path / "pyvenv.cfg"):
            inside = reversed(listing(path))
            pending += [(each, f"{name}/{each.name}".lstrip("/")) for each in inside]
