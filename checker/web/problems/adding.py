"""Adds a problem or a new version, for a worker to verify, and tells what two versions share."""

import hashlib
import shutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from django.db import transaction

from checker.author.generate import can_make_private, new_salt
from checker.errors import InputError
from checker.package import model
from checker.package.archive import unpack_package
from checker.package.catalogue import BUNDLED, spelling
from checker.package.documents import read_document
from checker.package.published import has_published_cases, read_salt
from checker.package.read import read_problem
from checker.report.escape import visible
from checker.web.models import Course, Job, Package, Problem
from checker.web.problems.package_store import problem_of, scratch, store, zipped
from checker.web.work.queue import enqueue
from sokol_i18n import _, language

BUNDLED_ORIGIN = "Sokol"
HEADER = "problem.yaml"
# The folders, and the keys of the header, that only people read.
WORDING_FOLDERS = ("statement", "problem_statement", "solution", "attachments")
WORDING_KEYS = ("name", "credits", "author", "source", "license", "rights_owner", "keywords")


@cache
def bundled() -> dict[str, model.Problem]:
    return {p.parent.name: read_problem(p.parent) for p in sorted(BUNDLED.glob(f"*/{HEADER}"))}


def is_bundled(package: Package) -> bool:
    """An upload's origin is its file's name."""
    return package.origin == BUNDLED_ORIGIN and package.problem.name in bundled()


def add_bundled(course: Course, name: str, *, public: bool = False) -> Package:
    if not (problem := bundled().get(name)):
        raise InputError(_("Choose one of the bundled problems."))
    salt = _salt(course, name, problem, public)
    return add(course, name, problem.titles, store(zipped(problem.root)), BUNDLED_ORIGIN, salt)


def add_upload(
    course: Course, filename: str, data: bytes, name: str = "", *, public: bool = False
) -> Package:
    """A package that cannot even be read is refused at once. The rest is a worker's job."""
    with scratch() as folder:
        upload = folder / f"{spelling(Path(filename).stem)[:50] or 'problem'}.zip"
        upload.write_bytes(data)
        problem = read_problem(unpack_package(upload, folder / "unpacked"))
        if problem.handout:
            raise InputError(
                _("This is a student's handout, without secret cases. Upload the package.")
            )
        name = spelling(name or problem.name)
        if not (name.isascii() and 0 < len(name) <= 50):
            raise InputError(_("Give the problem a name of 1 to 50 Latin letters and digits."))
        salt = _salt(course, name, problem, public)
    return add(course, name, problem.titles, store(data), filename, salt)


def add_with_new_cases(course: Course, package: Package) -> Package:
    """The package as a new version in this course, with new private cases if it can make them."""
    archive = package.uploaded_id or package.archive_id
    # Only a verified package knows whether it can make cases.
    awaits_cases = package.salt and package.state != Package.State.VERIFIED
    salt = new_salt() if package.can_salt or awaits_cases else ""
    return add(course, package.problem.name, package.titles, archive, package.origin, salt)


@transaction.atomic
def add(
    course: Course, name: str, titles: Mapping[str, str], archive: str, origin: str, salt: str
) -> Package:
    package = Package.objects.create(
        problem=Problem.objects.get_or_create(course=course, name=name)[0],
        titles={visible(code): visible(title) for code, title in titles.items()},
        archive_id=archive,
        origin=origin[:300],
        salt=salt,
        report_language=language(),
    )
    enqueue(Job.Kind.PACKAGE, package=package)
    return package


def _salt(course: Course, name: str, problem: model.Problem, public: bool) -> str:
    """Published cases are replaced. But a new version must not change its cases unasked."""
    if read_salt(problem.root):  # it is a private set already
        return ""
    listed = course.problems.filter(name=name).select_related("live").first()
    live = listed.live if listed else None
    if live and live.salt and can_make_private(problem):
        return live.salt
    in_use = listed and live and live.published_cases and listed.submissions.exists()
    if public or in_use or not has_published_cases(problem):
        return ""
    if not can_make_private(problem):
        message = _(
            "The secret cases of {name} are published with Sokol, and this copy has no generator "
            "to make private ones. Add the bundled problem instead."
        )
        raise InputError(message.format(name=name))
    return new_salt()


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
    old_meaning = old_problem.output_validator, old_problem.goal
    if old_meaning != (new_problem.output_validator, new_problem.goal):
        return dict(new.best)  # costs may mean other things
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
