"""What students wait for on a real `sokol serve`: a verdict when it is idle, and a deadline's rush.

    python -m tests.benchmarks.server_rush idle [--problem laptime] [--runs 7]
    python -m tests.benchmarks.server_rush rush [--students 200] [--minutes 30] [--budget 5]

`idle` alternates `sokol check` of the reference with a submission of it through the API, which is
followed as `sokol submit` follows it.

In `rush`, students each send labeling's annealer, stretched to use `--budget` seconds a case, at
random times before the deadline. One is judged beforehand, alone, for its processor cost. The run
ends once everyone has their samples, or with `--drain` once the queue is empty. It reports the
waits, how each student's first estimate compares with their real wait, and the cores that follow.
"""

import argparse
import math
import random
import tempfile
import threading
import time
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from pathlib import Path
from statistics import fmean, median

from checker.package.catalogue import locate
from checker.web import config
from checker.web.api import client
from tests.benchmarks.timing import SOKOL, Timing, alternate, header, machine_seconds, row, timed
from tests.web.services import Services, until

PROMISE_S = 30
SPARE = 1.5  # arrivals bunch, so prompt samples need more than the mean load
BURN = "import time\nwhile time.process_time() < {seconds}:\n    sum(range(10_000))\n"
SLEEP = "import time\ntime.sleep(max(0, {seconds} - time.process_time()))\n"


def set_up(services, name, students):
    """The students' tokens. The package goes live unverified: `sokol verify` does that in CI."""
    services.serve()
    config.start_django(config.read_config(services.folder / "server"))
    from django.db import transaction

    from checker.package.read import read_problem
    from checker.web.accounts.links import new_token
    from checker.web.models import Assignment, Course, Problem, Task
    from checker.web.problems.adding import add_bundled
    from checker.web.problems.package_store import unpacked
    from checker.web.problems.verifying import fill_in_page_data
    from tests.web.course import join

    course = Course.objects.get()
    with transaction.atomic():
        package = add_bundled(course, name, public=True)
        package.jobs.all().delete()
    problem = read_problem(unpacked(package))
    package.state, package.time_limit_s = "verified", problem.limits.time_s
    fill_in_page_data(package, problem)
    package.save()
    Problem.objects.update(live=package)
    assignment = Assignment.objects.create(course=course)
    Task.objects.create(assignment=assignment, problem=package.problem, final_test=False)
    until(lambda: services.health()["workers"])
    return [new_token(join(course, f"s{number}")) for number in range(students)]


@cache
def sample_count(problem):
    return len(list(locate(problem).glob("data/sample/*.in")))


@dataclass
class Student:
    """Times are in seconds after sending."""

    url: str
    token: str = field(repr=False)
    submission: int = 0
    sent: float = 0
    estimate: int | None = None
    first_sample: float | None = None
    all_samples: float | None = None
    whole: float | None = None
    verdict: str | None = None

    def submit(self, problem, source):
        unique = f"{source}\n# {random.random()}\n".encode()
        with client.connect(self.url, self.token) as connection:
            self.sent = time.perf_counter()
            first = client.send(connection, problem, "main.py", unique)
            self.submission, self.estimate = first.id, first.wait_s
            for view in client.follow(connection, first):
                self.see(view)
        return self

    def see(self, view):
        """One who is judged at once sees the samples' verdicts among the tiles."""
        waited = time.perf_counter() - self.sent
        if view.samples or view.cases:
            self.first_sample = self.first_sample or waited
        if len(view.cases) >= sample_count(view.problem) or (view.samples and not view.samples_due):
            self.all_samples = self.all_samples or waited
        if view.state == "done":
            self.verdict, self.whole = view.verdict, waited


def idle(services, args):
    file = locate(args.problem) / "submissions/accepted/reference.py"
    tokens = set_up(services, args.problem, args.runs + 1)

    def on_server():
        time.sleep(0.5)  # as `timed` does
        student = Student(services.url, tokens.pop()).submit(args.problem, file.read_text("utf-8"))
        assert student.verdict == "AC", student
        time.sleep(1)  # the server starts containers for the next one, which would slow `check`
        return Timing(student.whole)

    steps = [lambda: timed(SOKOL, "check", args.problem, file), on_server]
    check, verdict = (each.seconds for each in alternate(args.runs, lambda: steps))
    header("problem", "`check`, s", "a verdict on an idle server, s", "times as long")
    row(args.problem, f"{check:.2f}", f"{verdict:.2f}", f"{verdict / check:.2f}")


def processor_seconds():
    """Of the whole machine, so with the site and the engine, but without this process."""
    return machine_seconds() - time.process_time()


def rush(services, args):
    annealer = (locate("labeling") / "submissions/accepted/annealing.py").read_text("utf-8")
    source = annealer + (SLEEP if args.sleep else BURN).format(seconds=args.budget)
    tokens = set_up(services, "labeling", args.students + 1)
    from django.utils import timezone

    from checker.web.models import Problem, Task

    earlier, *students = [Student(services.url, token) for token in tokens]
    earlier.submit("labeling", annealer)  # the worker imports and builds what it needs
    Problem.objects.update(usual_seconds=None)
    before = processor_seconds()
    earlier.submit("labeling", source)
    alone_s = processor_seconds() - before

    rush_s, chance = 60 * args.minutes, random.Random(args.seed)
    Task.objects.update(deadline=timezone.now() + timedelta(seconds=rush_s))
    for student in students:
        sending = threading.Timer(chance.uniform(0, rush_s), student.submit, ["labeling", source])
        sending.daemon = True
        sending.start()
    time.sleep(rush_s)
    patience_s = args.students * 20 * (args.budget + 1) if args.drain else 180
    try:
        until(lambda: all(s.whole if args.drain else s.all_samples for s in students), patience_s)
    finally:  # half an hour's figures are worth having, even if someone is missing from them
        report_waits(students)
        report_estimates([student for student in students if student.estimate])
        report_cost(alone_s, args.students / rush_s)
    assert not [student for student in students if student.verdict not in ("AC", None)]


def spread(values, digits):
    ordered = sorted(values)
    shown = (ordered[0], median(ordered), ordered[int(0.95 * len(ordered))], ordered[-1])
    return len(ordered), *(f"{value:.{digits}f}" for value in shown)


def report_waits(students):
    header("the wait for, s", "students", "least", "median", "95%", "most", f"within {PROMISE_S} s")
    for title, times in {
        "a result on the first sample": [each.first_sample for each in students],
        "results on all the samples": [each.all_samples for each in students],
        "the whole result, if it came": [each.whole for each in students],
    }.items():
        if waits := list(filter(None, times)):
            row(title, *spread(waits, 0), sum(wait <= PROMISE_S for wait in waits))


def report_estimates(students):
    """Nothing goes ahead of those still waiting, so their waits follow from the measured rate."""
    from checker.web.models import Problem
    from checker.web.work.queue import working_slots

    now, step_s = time.perf_counter(), Problem.objects.get().usual_seconds / working_slots()
    waiting = sorted((each for each in students if not each.whole), key=lambda s: s.submission)
    header("the wait over its first estimate", "students", "least", "median", "95%", "most")
    for title, ratios in {
        "measured": [each.whole / each.estimate for each in students if each.whole],
        "projected, for those still waiting": [
            (now - each.sent + place * step_s) / each.estimate
            for place, each in enumerate(waiting, 1)
        ],
    }.items():
        if ratios:
            row(title, *spread(ratios, 2))


def report_cost(alone_s, per_second):
    from checker.web.models import Problem, Trial

    whole_s = Problem.objects.get().usual_seconds
    early = list(Trial.objects.filter(seconds__gt=0).values_list("seconds", flat=True))
    header("one submission", "seconds", f"cores for {60 * per_second:.1f} a minute")
    row("the machine's processor time, judged alone", f"{alone_s:.1f}", "")
    if early:
        cores = math.ceil(SPARE * per_second * fmean(early))
        row("a slot, for its samples", f"{fmean(early):.1f}", f"{cores} for prompt samples")
    cores = math.ceil(per_second * whole_s)
    row("a slot, for all its cases", f"{whole_s:.1f}", f"{cores} for no growing queue")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=("idle", "rush"))
    parser.add_argument("--problem", default="laptime")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--budget", type=float, default=5)
    parser.add_argument("--seed", type=int, default=1, help="of the times of arrival")
    parser.add_argument("--drain", action="store_true", help="wait for every whole result")
    parser.add_argument("--sleep", action="store_true", help="programs sleep out their budget")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Services(Path(folder), quiet=True) as services:
        {"idle": idle, "rush": rush}[args.what](services, args)


if __name__ == "__main__":
    main()
