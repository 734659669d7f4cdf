"""Chooses a package's files for another judge or for students, and zips them."""

import os
import re
import shutil
import tempfile
import zipfile
from pathlib import Path

import yaml

from checker.author.export.files import Contents, dump, time_limit_files, under, with_library
from checker.errors import InputError
from checker.package.catalogue import spelling
from checker.package.files import walk
from checker.package.model import Problem, clean
from checker.package.settings import read_settings

# All that is needed to read the statement and to judge the samples. Nothing else is handed out.
PUBLIC = (
    *("problem.yaml", "problem.pdf", "statement", "problem_statement", "attachments", "include"),
    *("data/sample", "data/test_group.yaml", "data/testdata.yaml"),
    *("output_validator", "output_validators", "output_visualizer"),
)
# Legacy packages keep their editorial beside the statement, and notes on cases in `.desc`.
PRIVATE = re.compile(r"(?i)\w*statement/(.*/)?(solution|editorial).*\.(tex|md|pdf)|data/.*\.desc")
TEXT = (".in", ".ans", ".out", ".interaction", ".yaml", ".md", ".tex", ".py", ".go", ".c", ".cpp")


def package_contents(problem: Problem) -> Contents:
    """Everything in the package, made to stand alone."""
    contents: Contents = {
        name: Path(entry)
        for name, entry in walk(problem.root, "")
        if "/" in name or not name.lower().endswith((".zip", ".kpp"))  # earlier exports
    }
    if problem.legacy and problem.limits.time_s:
        contents |= time_limit_files(problem.limits.time_s)
    return with_library(contents)


def handout(problem: Problem, contents: Contents, legacy: bool) -> Contents:
    """The public part. It has no submissions to derive a time limit from, so it states one."""
    if not problem.samples:
        raise InputError(f"{problem.name} has no samples to hand out. Add some to data/sample.")
    assert problem.limits.time_s
    public = {name: data for name, data in contents.items() if _is_public(name)}
    if legacy:
        public |= time_limit_files(problem.limits.time_s)
    else:
        metadata = yaml.safe_load(clean(public["problem.yaml"]))
        metadata["limits"] = (metadata.get("limits") or {}) | {"time_limit": problem.limits.time_s}
        public["problem.yaml"] = dump(metadata)
    public["sokol.yaml"] = dump({"summary": read_settings(problem).summary, "handout": True})
    return public


def write_zip(problem: Problem, contents: Contents, out: Path, flat: bool = False) -> None:
    """The same contents give the same bytes. An older file is replaced only by a whole one."""
    folder = "" if flat else f"{spelling(problem.name) or 'problem'}/"
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".sokol-") as scratch:
            with zipfile.ZipFile(Path(scratch, "part"), "w") as archive:
                for name, data in sorted(contents.items()):
                    _add(archive, folder + name, data)
            os.replace(Path(scratch, "part"), out)
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}.") from None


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


def _is_public(name: str) -> bool:
    return under(name, *PUBLIC) and not PRIVATE.fullmatch(name)
