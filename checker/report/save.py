"""Saves a file whole or not at all."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryFile

from checker.errors import InputError, writing
from sokol_i18n import _


def prepare(path: Path, *suffixes: str) -> None:
    """Find out before a long run that the file can be saved.

    It may replace only an empty file, or one with one of these extensions.
    """
    if path.is_dir() or (
        path.suffix.lower() not in suffixes and path.is_file() and path.stat().st_size
    ):
        words = _("{path} exists already. Choose a name that ends in {suffix}.")
        raise InputError(words.format(path=path, suffix=suffixes[0]))
    if _is_stream(path):
        return
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=path.parent).close()
        if path.exists():
            path.open("ab").close()  # Excel locks a file that it has open


def save(path: Path, data: bytes) -> None:
    with writing(path):
        if _is_stream(path):
            path.write_bytes(data)
            return
        target = path.resolve()
        part = target.with_name(f".{target.name}.part")
        try:
            part.write_bytes(data)
            if target.exists():
                shutil.copymode(target, part)
            os.replace(part, target)
        finally:
            part.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    """A pipe or a device must be neither replaced nor opened ahead."""
    return path.exists() and not path.is_file()
