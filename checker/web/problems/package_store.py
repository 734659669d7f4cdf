"""Packages go into the database as zips, and come out into a cache on each machine's own disk."""

import dataclasses
import functools
import hashlib
import io
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from checker.author.export.files import handout, package_contents, write_zip
from checker.hints.explain import Hints
from checker.package import model
from checker.package.archive import unpack_package
from checker.package.libraries import narrowed
from checker.package.read import read_problem
from checker.report.statement.assemble import body_html, read_editorial, read_statement
from checker.web.config import current
from checker.web.models import Archive, Package

CACHED_PACKAGES = 64
CACHED_HANDOUTS = 8


class _Version(NamedTuple):
    """All that a problem is read from."""

    root: Path
    time_limit_s: float | None
    libraries: tuple[str, ...] | None


def store(data: bytes) -> str:
    sha256 = hashlib.sha256(data).hexdigest()
    Archive.objects.bulk_create([Archive(sha256, data)], ignore_conflicts=True)
    return sha256


def zipped(root: Path) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(root.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                archive.write(path, path.relative_to(root))
    return buffer.getvalue()


def unpacked(package: Package, archive: str | None = None) -> Path:
    """The folder of the package, or of another archive of its problem, on this machine.

    It is named by its content, so it is never stale.
    """
    archive = archive or package.archive_id
    root = current().data / "packages" / archive / package.problem.name
    if not root.is_dir():
        root.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(root.with_suffix(".lock")), scratch() as folder:
            if not root.is_dir():
                file = folder / "package.zip"
                file.write_bytes(Archive.objects.get(pk=archive).data)
                shutil.move(unpack_package(file, folder / "unpacked"), root)
    return root


def problem_of(package: Package, archive: str | None = None) -> model.Problem:
    """With its libraries, and the time limit that was fixed for every node when it was verified."""
    return _read(_version(package, archive))


def text_of(package: Package, language: str, *, editorial: bool = False) -> str:
    """The statement or the editorial as safe HTML. It is empty if that is a PDF."""
    return _html(_version(package), language, editorial)


@functools.lru_cache(CACHED_PACKAGES)
def _html(version: _Version, language: str, editorial: bool) -> str:
    problem = _read(version)
    text = (read_editorial if editorial else read_statement)(problem, language)
    return body_html(problem, text) if text.markdown else ""


def hints_of(package: Package) -> Hints:
    return _hints(_version(package))


@functools.lru_cache(CACHED_PACKAGES)
def _hints(version: _Version) -> Hints:
    return Hints(_read(version))


def handout_of(package: Package) -> bytes:
    """The zip that `sokol export --student` writes. Raises InputError if there are no samples."""
    return _handout(_version(package))


@functools.lru_cache(CACHED_HANDOUTS)
def _handout(version: _Version) -> bytes:
    problem = _read(version)
    with scratch() as folder:
        contents = handout(problem, package_contents(problem), problem.legacy)
        write_zip(problem, contents, out := folder / "handout.zip")
        return out.read_bytes()


def _version(package: Package, archive: str | None = None) -> _Version:
    libraries = None if package.libraries is None else tuple(package.libraries)
    return _Version(unpacked(package, archive), package.time_limit_s, libraries)


@functools.lru_cache(CACHED_PACKAGES)
def _read(version: _Version) -> model.Problem:
    problem = narrowed(read_problem(version.root), version.libraries)
    limits = dataclasses.replace(problem.limits, time_s=version.time_limit_s)
    return dataclasses.replace(problem, limits=limits)


@contextmanager
def scratch() -> Iterator[Path]:
    """Inside the data folder, which only its owner can read."""
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=current().data) as folder:
        yield Path(folder)
