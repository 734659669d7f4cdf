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

from filelock import FileLock

from checker.hints.explain import Hints
from checker.package import model
from checker.package.archive import unpack_package
from checker.package.read import read_problem
from checker.report.statement.assemble import body_html, read_editorial, read_statement
from checker.web.config import current
from checker.web.models import Archive, Package

CACHED_PACKAGES = 64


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
    """With the time limit that was fixed when it was verified, so that every node uses that one."""
    return _read(unpacked(package, archive), package.time_limit_s)


def text_of(package: Package, language: str, *, editorial: bool = False) -> str:
    """The statement or the editorial as safe HTML. It is empty if that is a PDF."""
    return _html(unpacked(package), package.time_limit_s, language, editorial)


@functools.lru_cache(CACHED_PACKAGES)
def _html(root: Path, time_limit_s: float | None, language: str, editorial: bool) -> str:
    problem = _read(root, time_limit_s)
    text = (read_editorial if editorial else read_statement)(problem, language)
    return body_html(problem, text) if text.markdown else ""


def hints_of(package: Package) -> Hints:
    return _hints(unpacked(package), package.time_limit_s)


@functools.lru_cache(CACHED_PACKAGES)
def _hints(root: Path, time_limit_s: float | None) -> Hints:
    return Hints(_read(root, time_limit_s))


@functools.lru_cache(CACHED_PACKAGES)
def _read(root: Path, time_limit_s: float | None) -> model.Problem:
    problem = read_problem(root)
    limits = dataclasses.replace(problem.limits, time_s=time_limit_s)
    return dataclasses.replace(problem, limits=limits)


@contextmanager
def scratch() -> Iterator[Path]:
    """Inside the data folder, which only its owner can read."""
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=current().data) as folder:
        yield Path(folder)
