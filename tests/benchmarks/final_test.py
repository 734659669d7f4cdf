"""Simulates one final test with more and more workers, and times it against its estimate.

    python -m tests.benchmarks.final_test [--students 8] [--case-seconds 0.5]

The queue, the database and the sandbox are real. The students' programs sleep in place of a search,
so that one small machine can stand for many. Starting their containers still shares its cores.
"""

import argparse
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

from checker.web import config
from tests.benchmarks.timing import header, row

WORKERS = (1, 2, 4, 8)


def program(number, case_s):
    """Each differs, so that no two share a run."""
    return f"import time\ntime.sleep({case_s})\nprint('1 ' * len(input().split()))  # {number}\n"


def drain(count):
    """Seconds that so many new workers of one slot each take to empty the queue."""
    from checker.web.work.queue import IN_SLOTS
    from checker.web.work.worker import Worker

    workers, started = [Worker(1, "auto") for _ in range(count)], time.monotonic()
    try:
        with ThreadPoolExecutor(count) as pool:
            list(pool.map(lambda worker: worker.take(IN_SLOTS, sys.maxsize), workers))
        return time.monotonic() - started
    finally:
        for worker in workers:
            worker.close()


def after_the_deadline(students, case_s):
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
        sent = intake.Sent("main.py", program(number, case_s).encode())
        intake.submit(join(course, f"s{number}"), package.problem, sent, arrived=now - timedelta(2))
    work()
    package.refresh_from_db()
    return package, list(Submission.objects.values_list("pk", flat=True))


def main(students, case_s):
    from django.utils import timezone

    from checker.web.final import schedule
    from checker.web.final.views import estimate
    from checker.web.models import FinalResult, Node

    package, submissions = after_the_deadline(students, case_s)
    alone_s = None
    header("workers", "seconds", "the estimate beforehand", "times as fast as one")
    for workers in WORKERS:
        FinalResult.objects.all().delete()
        Node.objects.update_or_create(
            name="all", defaults={"seen": timezone.now(), "slots": workers}
        )
        expected = estimate(package, submissions).seconds
        schedule.sweep()
        seconds = drain(workers)
        assert FinalResult.objects.exclude(points=None).count() == students
        alone_s = alone_s or seconds
        row(workers, f"{seconds:.1f}", f"{expected:.1f}", f"{alone_s / seconds:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=8)
    parser.add_argument("--case-seconds", type=float, default=0.5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        config.start_django(config.ServerConfig(Path(folder)))
        config.migrate()
        main(args.students, args.case_seconds)
