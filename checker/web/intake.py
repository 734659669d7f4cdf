"""Takes a submission, from the page or the API. When this returns, it is stored."""

import math
import re
from pathlib import PurePosixPath

from django.db import transaction
from django.utils import timezone

from checker.errors import InputError
from checker.web import limits
from checker.web.models import Job, Problem, Rejudge, Submission, User
from checker.web.results import lock
from checker.web.work.queue import enqueue


class TooMany(InputError):
    def __init__(self, message: str, retry_after_s: int) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


def submit(
    student: User, problem: Problem, filename: str, source: bytes, key: str = ""
) -> Submission:
    """Sending the same source with the same `key` again gives the same submission."""
    arrived = timezone.now()  # waiting for a lock must make nobody late
    filename = _checked(problem, filename, source)
    key = re.sub(r"[^\w-]", "", key)[:64]
    own = Submission.objects.filter(student=student).defer("source")
    resent = own.filter(key=key, problem=problem, filename=filename, source=source)
    if key and (earlier := resent.first()):
        return earlier
    _check_rate(student)  # before taking any lock, so that a flood holds nobody up
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=student.pk)
        if key and (earlier := resent.first()):
            return earlier
        _check_rate(student)
        lock(problem.pk)
        submission = Submission.objects.create(
            student=student,
            problem=problem,
            filename=filename,
            source=source,
            key=key,
            created=arrived,
        )
        enqueue(submission)
        if rejudge := Rejudge.objects.filter(problem=problem).first():
            # In its ordinary turn, or a busy class could keep the preview from ever finishing.
            enqueue(submission, rejudge)
    return submission


def _checked(problem: Problem, filename: str, source: bytes) -> str:
    """A plain name for the file."""
    assert problem.live
    path = PurePosixPath(filename.replace("\\", "/"))
    extensions = problem.live.extensions
    suffix = path.suffix if path.suffix in extensions else path.suffix.lower()
    if suffix not in extensions:
        raise InputError(f"{problem.name} takes one source file ending in {', '.join(extensions)}.")
    if not source.strip():
        raise InputError("The program is empty. Paste it, or choose its file.")
    if len(source) > problem.live.code_kib * 1024:
        raise InputError(f"The program is over this problem's {problem.live.code_kib} KiB.")
    return (re.sub(r"[^\w-]+", "_", path.stem).strip("_-")[:50] or "main") + suffix


def _check_rate(student: User) -> None:
    waiting = Job.objects.filter(submission__student=student, rejudge=None).count()
    if waiting >= limits.WAITING_SUBMISSIONS:
        raise TooMany(f"You have {waiting} submissions waiting. Send more when one is judged.", 5)
    now = timezone.now()
    most = max(count for count, _, _ in limits.SUBMISSION_RATES)
    times = list(student.submissions.order_by("-created").values_list("created", flat=True)[:most])
    for count, unit, span in reversed(limits.SUBMISSION_RATES):
        if len(times) >= count and times[count - 1] + span > now:
            wait_s = math.ceil((times[count - 1] + span - now).total_seconds())
            raise TooMany(
                f"The limit is {count} submissions per {unit}. Try again in {wait_s} s.", wait_s
            )
