"""Takes a submission or a trial, from the page or the API. When this returns, it is stored."""

import hashlib
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import PurePosixPath
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from checker.course.exports.handins import MOST_UNREAD_NAMED
from checker.errors import InputError
from checker.report.escape import visible
from checker.submission.choose import why_no_program
from checker.submission.read import read_upload
from checker.submission.submitted import Submitted, is_code, pack
from checker.submission.tree import in_memory
from checker.web import limits
from checker.web.courses.changes import lock, refuse_if_archived
from checker.web.models import Job, Package, Problem, Submission, Trial, User
from checker.web.problems.package_store import problem_of
from checker.web.submissions.files import read_files, store_files
from checker.web.submissions.results import delete_with_pictures
from checker.web.work.estimates import needs_early_result
from checker.web.work.queue import enqueue
from sandbox.languages import language_named, language_of
from sokol_i18n import LANGUAGES, N_, _, in_language, language

TOO_OFTEN = {
    limits.MINUTE: N_("The limit is {count} per minute. Try again in {seconds} s."),
    limits.HOUR: N_("The limit is {count} per hour. Try again in {seconds} s."),
}


class TooMany(InputError):
    def __init__(self, message: str, retry_after_s: int) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


@dataclass(frozen=True)
class Sent:
    filename: str
    source: bytes
    language: str = ""  # as a person may name it; empty leaves it to the file


def submit(
    student: User, problem: Problem, upload: Sent, key: str = "", arrived: datetime | None = None
) -> Submission:
    """Sending the same file with the same `key` again gives the same submission."""
    arrived = arrived or timezone.now()  # waiting for a lock must make nobody late
    submitted, columns = _checked(problem, upload)
    kind = f"{''.join(PurePosixPath(columns['filename']).suffixes)} {columns['language']}\0"
    digest = hashlib.sha256(kind.encode() + columns.pop("source")).hexdigest()
    key = key and hashlib.sha256(ascii(key).encode() + upload.source).hexdigest()
    own = student.submissions.defer("source")

    def resent() -> Submission | None:
        """Also refuses a new one that is over the limits."""
        earlier = own.filter(key=key, problem=problem, digest=digest).first() if key else None
        if not earlier:
            _check_waiting(student, Job.Kind.SUBMISSION, limits.WAITING_SUBMISSIONS)
            _check_rate(own, limits.SUBMISSION_RATES)
        return earlier

    if earlier := resent():  # before taking any lock, so that a flood holds nobody up
        return earlier
    files = read_files(in_memory(re.split(r"[/\\]", upload.filename)[-1], upload.source), submitted)
    with transaction.atomic():
        refuse_if_archived(lock(problem.course_id))
        if earlier := resent():
            return earlier
        submission = Submission.objects.create(
            student=student,
            problem=problem,
            key=key,
            digest=digest,
            created=arrived,
            picture_language=language(),
            **columns,
        )
        store_files(submission, files)
        if needs_early_result(problem) and problem.live and problem_of(problem.live).samples:
            early = _new_trial(
                student, problem, cases=Trial.Cases.SAMPLES, submission=submission, **columns
            )
            enqueue(Job.Kind.EARLY, student=student.pk, trial=early)
        enqueue(Job.Kind.SUBMISSION, student=student.pk, submission=submission)
    return submission


def start_trial(student: User, problem: Problem, upload: Sent, cases: str, given: bytes) -> Trial:
    """`cases` is one of Trial.Cases, and `given` the student's own input."""
    columns = _checked(problem, upload)[1]
    if len(given) > limits.TRIAL_INPUT_BYTES:
        raise InputError(_("The input is over 1 MiB. Try a smaller one."))
    with transaction.atomic():
        lock(problem.course_id)
        _check_waiting(student, Job.Kind.TRIAL, limits.WAITING_TRIALS)
        _check_rate(student.trials.filter(submission=None), limits.TRIAL_RATES)
        trial = _new_trial(student, problem, cases=cases, input=given, **columns)
        enqueue(Job.Kind.TRIAL, student=student.pk, trial=trial)
    return trial


def _new_trial(student: User, problem: Problem, **columns: object) -> Trial:
    assert problem.live
    old = Trial.objects.filter(created__lt=timezone.now() - limits.HOUR)
    delete_with_pictures(old.filter(jobs=None, submission__jobs=None))
    return Trial.objects.create(
        student=student, package=problem.live, picture_language=language(), **columns
    )


def _checked(problem: Problem, upload: Sent) -> tuple[Submitted, dict[str, Any]]:
    """The program, where a lone file has a plain name, and the columns of SentProgram for it."""
    package = problem.live
    assert package
    if not upload.source.strip():
        raise InputError(_("The program is empty. Write it in the editor, or choose its file."))
    submitted = read_upload(upload.filename, upload.source)
    if submitted.entry is None and (fault := why_no_program(submitted)):
        raise InputError(fault)
    allowed = package.accepted_languages
    named = language_named(upload.language) if upload.language else None
    found = {named} if upload.language else set(map(language_of, submitted.files))
    if not found.intersection(allowed):
        raise InputError(_what_it_takes(problem.name, package))
    code = [len(data) for name, data in submitted.files.items() if is_code(name)]
    # A folder may hold several programs, of which only the chosen one has to fit.
    if min(code or [len(upload.source)]) > package.code_kib * 1024:
        message = _("The program is over this problem's {limit} KiB.")
        raise InputError(message.format(limit=package.code_kib))
    filename, source = pack(submitted)
    if len(submitted.files) == 1:
        filename += named.extensions[0] if named and "." not in filename else ""
        submitted = replace(submitted, files={filename: source}, entry=filename)
    return submitted, {
        "filename": filename,
        "source": source,
        "language": named.code if named else "",
        "entry": submitted.entry or "",
        "unread": _unread(upload) if submitted.unread else [],
    }


def _unread(upload: Sent) -> list[dict[str, str]]:
    """The reader's sentences, in every language."""
    versions = {}
    for code in LANGUAGES:
        with in_language(code):
            versions[code] = read_upload(upload.filename, upload.source).unread[:MOST_UNREAD_NAMED]
    sentences = zip(*versions.values(), strict=True)
    return [dict(zip(versions, map(visible, each), strict=True)) for each in sentences]


def _what_it_takes(name: str, package: Package) -> str:
    message = _("{problem} takes a file ending in {extensions}, or a zip of a folder with one.")
    notebooks = [".ipynb"] * (".py" in package.extensions)
    return message.format(problem=name, extensions=", ".join(package.extensions + notebooks))


def _check_waiting(student: User, kind: str, most: int) -> None:
    if student.jobs.filter(kind=kind).count() >= most:
        message = _("The queue already has {count} of yours. Send more when one is judged.")
        raise TooMany(message.format(count=most), 5)


def _check_rate(
    own: QuerySet[Submission] | QuerySet[Trial], rates: Mapping[timedelta, int]
) -> None:
    now = timezone.now()
    times = list(own.order_by("-created").values_list("created", flat=True)[: max(rates.values())])
    for span, count in rates.items():
        if len(times) >= count and times[count - 1] + span > now:
            wait_s = math.ceil((times[count - 1] + span - now).total_seconds())
            raise TooMany(_(TOO_OFTEN[span]).format(count=count, seconds=wait_s), wait_s)
