"""What students wait for on a real server: a deadline's rush, and a verdict when it is idle.

    python -m tests.benchmarks.server_rush rush [--students 200] [--minutes 30] [--budget 5]
    python -m tests.benchmarks.server_rush idle [--problem laptime] [--runs 7]

In `rush`, students each send a search that uses `--budget` seconds a case, at random times before
the deadline. It lasts until the queue is empty, and reports the waits, and how each student's first
estimate compares with their real wait.

With `--scale 1` the search is labeling's annealer, and that takes hours. By default time runs 12
times as fast, and 24 times once the deadline has passed: the server's clocks are hurried, and
programs sleep on a small problem with as many cases. Containers, validators and the database are
not hurried, so their time counts that many times over, and the machine must be quiet.

`idle` alternates `sokol check` of the reference with a submission of it through the API, which is
followed as `sokol submit` follows it.
"""

import argparse
import random
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

from django.utils import timezone

from checker.package.catalogue import locate
from checker.web import config
from checker.web.api import client
from tests.benchmarks.cores import SOLUTION, split
from tests.benchmarks.timing import SOKOL, Timing, alternate, header, row, timed
from tests.web.services import ROOT, Services, until

PROMISE_S, FAIR_ESTIMATE, SCALE = 30, 1.5, 12
BURN = "import time\nwhile time.process_time() < {seconds}:\n    sum(range(10_000))\n"
SLEEP = "import time\ntime.sleep({seconds} / (1 if time.time() < {doubled} else 2))\n"
SET_UP_S = 20  # at most, from the server's start to the rush's
# Told of one core, a worker runs a submission's cases in turn, so its own hurried clock times them.
HURRIED = """
import os, time
from checker.cli import main
from tests.benchmarks.server_rush import hurry
time.monotonic, os.sched_getaffinity = hurry{pace}, lambda pid: [0]
main()
"""


def hurry(scale, since, doubled):
    """Makes Django's clock `scale` times as fast, and twice that from the time `doubled`."""

    def clock():
        now = time.time()
        return since + scale * (now - since + max(0, now - doubled))

    class Hurried(datetime):
        @staticmethod
        def now(tz=None):
            return datetime.fromtimestamp(clock(), tz)

    timezone.datetime = Hurried
    return clock


class HurriedServices(Services):
    def __init__(self, folder, *pace):
        super().__init__(folder, quiet=True)
        hurry(*pace)
        self._code = HURRIED.format(pace=pace)

    def sokol(self, *args):
        return self.start(sys.executable, "-c", self._code, *args, cwd=ROOT)


def set_up(services, path, students):
    """The students' tokens. The package goes live unverified: `sokol verify` does that in CI."""
    config.start_django(config.read_config(services.folder / "server"))
    from django.db import transaction

    from checker.package.read import read_problem
    from checker.web.accounts.links import new_token
    from checker.web.models import Assignment, Course, Problem, Task
    from checker.web.problems.adding import add_upload
    from checker.web.problems.package_store import unpacked, zipped
    from checker.web.problems.verifying import fill_in_page_data
    from tests.web.course import join

    course = Course.objects.get()
    with transaction.atomic():
        package = add_upload(course, f"{path.name}.zip", zipped(path), public=True)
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


def send(connection, problem, source):
    return client.send(connection, problem, "main.py", f"{source}\n# {random.random()}\n".encode())


def seconds_to_verdict(connection, problem, source):
    started = time.perf_counter()
    *_earlier, last = client.follow(connection, send(connection, problem, source))
    assert last.verdict == "AC", last
    return time.perf_counter() - started


def idle(folder, problem, runs):
    file = locate(problem) / "submissions/accepted/reference.py"

    def on_server():
        time.sleep(0.5)  # as `timed` does
        with client.connect(services.url, tokens.pop()) as connection:
            seconds = seconds_to_verdict(connection, problem, file.read_text("utf-8"))
        time.sleep(1)  # the server starts containers for the next one, which would slow `check`
        return Timing(seconds)

    with Services(folder, quiet=True) as services:
        services.serve()
        tokens = set_up(services, locate(problem), runs + 1)
        steps = [lambda: timed(SOKOL, "check", problem, file), on_server]
        check, verdict = (each.seconds for each in alternate(runs, lambda: steps))
    header("problem", "`check`, s", "a verdict on an idle server, s", "times as long")
    row(problem, f"{check:.2f}", f"{verdict:.2f}", f"{verdict / check:.2f}")


def rush(folder, students=200, minutes=30, budget=5, scale=SCALE, seed=1):
    if scale == 1:
        path = locate("labeling")
        annealer = (path / "submissions/accepted/annealing.py").read_text("utf-8")
        source = annealer + BURN.format(seconds=budget)
        services, slots = Services(folder, quiet=True), ()
    else:
        path, since = split(folder, 2, 11), time.time()
        doubled = since + SET_UP_S + 60 * minutes / scale
        source = SLEEP.format(seconds=budget / scale, doubled=doubled) + SOLUTION
        services, slots = HurriedServices(folder, scale, since, doubled), ("--slots", 2)
    with services, ExitStack() as stack:
        services.serve("--workers", 0)
        services.sokol("worker", "--data", folder / "server", *slots)
        tokens = set_up(services, path, students + 1)
        from checker.web.models import Package, Problem, Task

        earlier, *others = (stack.enter_context(client.connect(services.url, t)) for t in tokens)
        Package.objects.update(time_limit_s=budget + 1)
        seconds_to_verdict(earlier, path.name, source)  # the worker imports and builds its needs
        Problem.objects.update(usual_seconds=None)
        Task.objects.update(deadline=timezone.now() + timedelta(minutes=minutes))
        chance, sent = random.Random(seed), {}

        def submit(connection):
            started, view = timezone.now(), send(connection, path.name, source)
            sent[view.id] = started, view.wait_s

        timers = [
            threading.Timer(chance.uniform(0, 60 * minutes / scale), submit, [connection])
            for connection in others
        ]
        for timer in timers:
            stack.callback(timer.cancel)
            timer.start()
        sampled, judged = watch(timers, scale)
    assert len(sent) == students, "the server refused a submission"
    waits = [(sampled[pk] - started).total_seconds() for pk, (started, _) in sent.items()]
    wholes = [(judged[pk] - started).total_seconds() for pk, (started, _) in sent.items()]
    ratios = [whole / told for whole, (_, told) in zip(wholes, sent.values(), strict=True)]
    header("the rush", "least", "median", "95%", "most")
    row("the wait for a first sample, s", *spread(waits, 0))
    row("the wait for the whole result, s", *spread(wholes, 0))
    row("that wait over its first estimate", *spread(ratios, 2))
    prompt = sum(wait <= PROMISE_S for wait in waits)
    fair = sum(1 / FAIR_ESTIMATE <= ratio <= FAIR_ESTIMATE for ratio in ratios)
    return f"{prompt} and {fair} of {students} (the rush ran {scale:g} times as fast)"


def watch(timers, scale):
    """When each submission got a sample's result, and when its whole one, as its page would see.

    It reads the database, since hurried pages would take a core from the worker.
    """
    from checker.web.models import Job, Judgement, Trial
    from checker.web.work.queue import working_slots

    sampled, judged = {}, {}
    while True:
        sending = any(timer.is_alive() for timer in timers)
        queued = Job.objects.filter(kind=Job.Kind.SUBMISSION)
        early = Job.objects.filter(kind=Job.Kind.EARLY).exists()
        last = not (sending or queued.exists())
        for rows, seen in (
            (Trial.objects.exclude(data=None), [sampled]),
            (queued.exclude(holder="").exclude(progress=[]), [sampled]),
            (Judgement.objects.all(), [sampled, judged]),
        ):
            found, now = list(rows.values_list("submission", flat=True)), timezone.now()
            for times in seen:
                times |= dict.fromkeys(set(found) - times.keys(), now)
        if last:
            assert not Judgement.objects.exclude(verdict="AC").exists()
            return sampled, judged
        assert working_slots(), "the worker has stopped"
        time.sleep((1 if sending or early else 3) / scale)


def spread(values, digits):
    ordered = sorted(values)
    shown = (ordered[0], median(ordered), ordered[int(0.95 * len(ordered))], ordered[-1])
    return (f"{value:.{digits}f}" for value in shown)


def hurried_rush(folder, _runs):
    return rush(folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=("idle", "rush"))
    parser.add_argument("--problem", default="laptime")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--budget", type=float, default=5)
    parser.add_argument("--scale", type=float, default=SCALE, help="how much faster time runs")
    parser.add_argument("--seed", type=int, default=1, help="of the times of arrival")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if args.what == "idle":
            idle(Path(folder), args.problem, args.runs)
        else:
            sizes = args.students, args.minutes, args.budget, args.scale, args.seed
            print("Prompt samples and fair estimates:", rush(Path(folder), *sizes))


if __name__ == "__main__":
    main()
