"""For tests of the final test, on the package `split`."""

from datetime import timedelta
from pathlib import Path

from django.utils import timezone

from checker.web.final import schedule
from checker.web.models import Submission, Task
from checker.web.work import queue
from checker.web.work.worker import HANDLERS
from tests.web.course import PACKAGES, exported

PROGRAMS = Path(__file__).with_name("programs")
REFERENCE = (PACKAGES / "split/submissions/accepted/reference.py").read_text()
HOUR = timedelta(hours=1)


def first_jobs(count):
    """Scores little with 1, and more with 2 and 3."""
    return f"n = len(input().split())\nprint(*[2] * {count}, *[1] * (n - {count}))\n"


def run_jobs(box):
    """As a worker does, but in shared containers, which is quicker."""
    while job := queue.claim(queue.PACKAGES) or queue.claim():
        HANDLERS[job.kind].run(job, box, queue.Lease(job))


def work_all(box):
    run_jobs(box)
    schedule.sweep()
    run_jobs(box)


def sent(person, source, hours_ago=0):
    pk = person.send("split", source).json()["id"]
    Submission.objects.filter(pk=pk).update(created=timezone.now() - hours_ago * HOUR)
    return pk


def set_deadline(hours_ago):
    deadline = timezone.now().replace(microsecond=0) - hours_ago * HOUR  # as a form keeps it
    Task.objects.filter(problem__name="split").update(deadline=deadline)


def grade(teacher, login):
    """As the API gives it: the points, the basis and the submission."""
    rows = teacher.get("/api/courses/course/gradebook").json()["students"]
    found = next(row for row in rows if row["login"] == login)["problems"]["split"]
    assert float(exported(teacher)[login]["split"]) == round(found["points"], 2)
    return found["points"], found["basis"], found["submission"]
