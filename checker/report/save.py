"""Saves a report whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from checker.errors import InputError


def prepare(path: Path, *suffixes: str) -> None:
    """Find out before a long run that the report can be saved, and over nothing but its like."""
    if path.is_dir() or (path.suffix.lower() not in suffixes and path.is_file() and _used(path)):
        raise InputError(f"{path} exists already. Choose a name that ends in {suffixes[0]}.")
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=path.parent).close()
        if path.exists():
            path.open("ab").close()  # Excel locks a file that it has open


def save(path: Path, data: bytes) -> None:
    with _explained(path):
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(data)
            return
        target = path.resolve()
        part = target.with_name(f".{target.name}.part")
        part.write_bytes(data)
        os.replace(part, target)


def _used(path: Path) -> bool:
    return path.stat().st_size > 0


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Close it if it is open, or name another place."
        ) from None
