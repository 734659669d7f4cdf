"""Gathers a package's files for another judge, and zips them."""

import os
import shutil
import tempfile
import zipfile
from pathlib import Path

from checker.author.export.files import (
    Contents,
    open_case_files,
    time_limit_files,
    with_modules,
)
from checker.errors import writing
from checker.package.catalogue import ARCHIVES, spelling
from checker.package.files import walk
from checker.package.model import Problem, clean

TEXT = (".in", ".ans", ".out", ".interaction", ".yaml", ".md", ".tex", ".py", ".go", ".c", ".cpp")


def package_contents(problem: Problem) -> Contents:
    """Everything in the package, made to stand alone."""
    contents: Contents = {
        name: Path(entry)
        for name, entry in walk(problem.root, "")
        if "/" in name or not name.lower().endswith(ARCHIVES)  # earlier exports
    }
    if problem.legacy and problem.limits.time_s:
        contents |= time_limit_files(problem.limits.time_s)
    return with_modules(problem, contents | open_case_files(problem))


def write_zip(problem: Problem, contents: Contents, out: Path, flat: bool = False) -> None:
    """The same contents give the same bytes. An older file is replaced only by a whole one."""
    folder = "" if flat else f"{spelling(problem.name) or 'problem'}/"
    with writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".sokol-") as scratch:
            with zipfile.ZipFile(Path(scratch, "part"), "w") as archive:
                for name, data in sorted(contents.items()):
                    _add(archive, folder + name, data)
            os.replace(Path(scratch, "part"), out)


def _add(archive: zipfile.ZipFile, name: str, data: Path | bytes) -> None:
    info = zipfile.ZipInfo(name)
    script = name.endswith(("/run", "/build"))
    executable = script or (isinstance(data, Path) and data.stat().st_mode & 0o100)
    info.create_system, info.external_attr = 3, (0o100755 if executable else 0o100644) << 16
    info.compress_type = zipfile.ZIP_DEFLATED
    if isinstance(data, bytes):
        archive.writestr(info, data)
    elif script or (name.endswith(TEXT) and ".files/" not in name):
        archive.writestr(info, clean(data))
    else:
        info.file_size = data.stat().st_size
        with data.open("rb") as source, archive.open(info, "w") as target:
            shutil.copyfileobj(source, target)
