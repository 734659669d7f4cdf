"""Digests that tell whether a package, or Sokol's own code, has changed."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import checker
from checker.package.files import entries, walk
from checker.package.model import Problem

_CODE = ("checker", "sandbox", "reference")
_PACKAGE_FILES = ("problem.yaml", "sokol.yaml")
_PACKAGE_FOLDERS = re.compile(
    r"data|include|submissions|.*(grader|validator|visualizer|generator)s?"
)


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
