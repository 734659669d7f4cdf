"""Packages go into the database as zips, and come out into a cache on each machine's own disk."""

import dataclasses
import functools
import hashlib
import io
import secrets
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import transaction
from filelock import FileLock

from checker.errors import InputError
from checker.judge.hints.explain import Hints
from checker.package import model
from checker.package.archive import unpack_package
from checker.package.catalogue import BUNDLED, spelling
from checker.package.read import read_problem
from checker.web.config import current
from checker.web.models import Archive, Package, Problem
from checker.web.work.queue import enqueue_package

CACHED_PACKAGES = 16


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob("*/problem.yaml"))


def add_bundled(name: str, *, private: bool) -> Package:
    if name not in bundled_names():
        raise InputError("Choose one of the bundled problems.")
    return _add(name, store(zipped(BUNDLED / name)), "bundled", private=private)


def add_upload(filename: str, data: bytes, name: str = "") -> Package:
    """A package that cannot even be read is refused at once. The rest is a worker's job."""
    with scratch() as folder:
        upload = folder / f"{spelling(Path(filename).stem)[:50] or 'problem'}.zip"
        upload.write_bytes(data)
        problem = read_problem(unpack_package(upload, folder / "unpacked"))
    if problem.handout:
        raise InputError("This is a student's handout, without secret cases. Upload the package.")
    name = spelling(name or problem.name)
    if not (name.isascii() and 0 < len(name) <= 50):
        raise InputError("Give the problem a name of 1 to 50 Latin letters and digits.")
    return _add(name, store(data), filename, private=False)


def add_salted(package: Package) -> Package:
    if not package.can_salt:
        raise InputError("This package names no generator, so its cases cannot be made anew.")
    return _add(package.problem.name, package.archive_id, package.origin, private=True)


@transaction.atomic
def _add(name: str, archive: str, origin: str, *, private: bool) -> Package:
    package = Package.objects.create(
        problem=Problem.objects.get_or_create(name=name)[0],
        archive_id=archive,
        origin=origin[:300],
        salt=secrets.token_hex(16) if private else "",
    )
    enqueue_package(package)
    return package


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


def unpacked(package: Package) -> Path:
    """The package's folder on this machine. It is named by its content, so it is never stale."""
    root = current().data / "packages" / package.archive_id / package.problem.name
    if not root.is_dir():
        root.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(root.with_suffix(".lock")), scratch() as folder:
            if not root.is_dir():
                file = folder / "package.zip"
                file.write_bytes(Archive.objects.get(pk=package.archive_id).data)
                shutil.move(unpack_package(file, folder / "unpacked"), root)
    return root


def problem_of(package: Package) -> model.Problem:
    """With the time limit that was fixed when it was verified, so that every node uses that one."""
    return _read(unpacked(package), package.time_limit_s)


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
