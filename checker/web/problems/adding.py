"""Adds a problem, or a new version of one, for a worker to verify."""

from pathlib import Path

from django.db import transaction

from checker.author.private import can_make_private, new_salt
from checker.errors import InputError
from checker.package import model
from checker.package.archive import unpack_package
from checker.package.catalogue import BUNDLED, spelling
from checker.package.published import has_published_cases, read_salt
from checker.package.read import read_problem
from checker.web.models import Course, Job, Package, Problem
from checker.web.problems.package_store import scratch, store, zipped
from checker.web.work.queue import enqueue
from sokol_i18n import _, language


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob("*/problem.yaml"))


def add_bundled(course: Course, name: str, *, public: bool = False) -> Package:
    if name not in bundled_names():
        raise InputError(_("Choose one of the bundled problems."))
    salt = _salt(course, name, read_problem(BUNDLED / name), public)
    return add(course, name, store(zipped(BUNDLED / name)), "Sokol", salt)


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
    return add(course, name, store(data), filename, salt)


def add_with_new_cases(course: Course, package: Package) -> Package:
    """The package as a new version in this course, with new private cases if it can make them."""
    archive = package.uploaded_id or package.archive_id
    salt = new_salt() if package.can_salt else ""
    return add(course, package.problem.name, archive, package.origin, salt)


@transaction.atomic
def add(course: Course, name: str, archive: str, origin: str, salt: str) -> Package:
    package = Package.objects.create(
        problem=Problem.objects.get_or_create(course=course, name=name)[0],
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
