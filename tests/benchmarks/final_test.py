"""Simulates one final test with more and more workers, and times it against its estimate.

    python -m tests.benchmarks.final_test [STUDENTS]

The queue, the database and the sandbox are real. The students' programs sleep in place of a search,
so that one small machine can stand for many. Starting their containers still shares its cores.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

from checker.web import config
from tests.benchmarks.timing import header, row

WORKERS = (1, 2, 4, 8)
CASE_S = 0.5


def program(number):
    """Each differs, so that no two share a run."""
    return f"import time\ntime.sleep({CASE_S})\nprint('1 ' * len(input().split()))  # {number}\n"


def drain(workers):
    from checker.web.work.worker import Worker

    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(Worker.drain, [Worker(1, "auto") for _ in range(workers)]))


def after_the_deadline(students):
    """The package of a problem whose class has submitted, and whose final cases are made."""
    from django.utils import timezone

    from checker.web.accounts import links
    from checker.web.final import schedule
    from checker.web.models import Assignment, Course, Submission, Task
    from checker.web.problems import adding, package_store
    from checker.web.submissions import intake
    from tests.web.course import PACKAGES, join, work

    links.instructor("teacher")
    course, now = Course.objects.get(), timezone.now()
    package = adding.add_upload(course, "split.zip", package_store.zipped(PACKAGES / "split"))
    work()
    package.problem.refresh_from_db()
    assignment = Assignment.objects.create(course=course, title="Lab")
    Task.objects.create(assignment=assignment, problem=package.problem, deadline=now - timedelta(1))
    schedule.sweep()
    work()
    for number in range(students):
        sent = intake.Sent("main.py", program(number).encode())
        intake.submit(join(course, f"s{number}"), package.problem, sent, arrived=now - timedelta(2))
    drain(max(WORKERS))
    package.refresh_from_db()
    return package, list(Submission.objects.values_list("pk", flat=True))


def main(students):
    from checker.web.final import schedule
    from checker.web.final.estimate import estimate
    from checker.web.models import FinalResult

    package, submissions = after_the_deadline(students)
    alone_s, expected_s = None, estimate(package, submissions).seconds
    header("workers", "seconds", "estimate", "times as fast as one")
    for workers in WORKERS:
        FinalResult.objects.all().delete()
        started = time.monotonic()
        schedule.sweep()
        drain(workers)
        seconds = time.monotonic() - started
        assert FinalResult.objects.exclude(points=None).count() == students
        alone_s = alone_s or seconds
        expected = expected_s / min(workers, students)
        row(workers, f"{seconds:.1f}", f"{expected:.1f}", f"{alone_s / seconds:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        config.start_django(config.ServerConfig(Path(folder)))
        config.migrate()
        main(int(sys.argv[1]) if sys.argv[1:] else 16)
