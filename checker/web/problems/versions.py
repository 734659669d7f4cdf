"""What two versions of a package have in common."""

import hashlib
import shutil
from pathlib import Path

from checker.package.documents import read_document
from checker.web.models import Package
from checker.web.problems.package_store import problem_of

HEADER = "problem.yaml"
# The folders, and the keys of the header, that only people read.
WORDING_FOLDERS = ("statement", "problem_statement", "solution", "attachments")
WORDING_KEYS = ("name", "credits", "author", "source", "license", "rights_owner", "keywords")


def judge_alike(one: Path, other: Path) -> bool:
    """Whether two packages differ in their wording at most, so that no result could differ."""
    return _without_wording(one) == _without_wording(other)


def copy_with_wording(package: Path, wording: Path, out: Path) -> None:
    shutil.copytree(package, out)
    shutil.copyfile(wording / HEADER, out / HEADER)
    for name in WORDING_FOLDERS:
        shutil.rmtree(out / name, ignore_errors=True)
        if (wording / name).is_dir():
            shutil.copytree(wording / name, out / name)


def carried_best(live: Package, new: Package) -> dict[str, float]:
    """The adopted best costs that still hold: on unchanged cases, unless the package has better."""
    if new == live or not live.best:
        return dict(new.best)
    old_problem, new_problem = problem_of(live), problem_of(new)
    if old_problem.output_validator != new_problem.output_validator:  # costs may mean other things
        return dict(new.best)
    before = {case.name: case for case in old_problem.cases}
    return dict(new.best) | {
        case.name: live.best[case.name]
        for case in new_problem.cases
        if case.name in live.best
        and case.read_input() == before[case.name].read_input()
        and case.read_answer() == before[case.name].read_answer()
    }


def _without_wording(root: Path) -> dict[str, object]:
    header = read_document(root, HEADER, dict)
    found: dict[str, object] = {HEADER: {k: v for k, v in header.items() if k not in WORDING_KEYS}}
    for path in root.rglob("*"):
        relative = path.relative_to(root)
        if path.is_file() and relative.parts[0] not in (HEADER, "README.md", *WORDING_FOLDERS):
            found[relative.as_posix()] = hashlib.sha256(path.read_bytes()).digest()
    return found
