"""What students wait for on a real `sokol serve`: a verdict when it is idle, and a deadline's rush.

    python -m tests.benchmarks.server_rush idle [--problem laptime]
    python -m tests.benchmarks.server_rush rush [--students 200] [--minutes 30] [--budget 5]

`idle` alternates `sokol check` of the reference with a submission of it through the API, which is
followed as `sokol submit` follows it. In `rush`, students each send labeling's annealer, stretched
to use `--budget` seconds a case, at random times. It reports how long they wait for a result on the
samples, and how the first estimate of the whole result compares with the real wait.
"""

import argparse
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from checker.package.catalogue import locate
from checker.web import config
from checker.web.api import client
from tests.web.services import Services, until

STRETCH = "import time\nwhile time.process_time() < {seconds}:\n    pass\n"


def set_up(services, name, students):
    """The students' tokens."""
    services.serve()
    config.start_django(config.read_config(services.folder / "server"))
    from checker.web.accounts.tokens import new_token
    from checker.web.models import Assignment, Course, Job, Task
    from checker.web.problems.adding import add_bundled
    from tests.web.course import join

    course = Course.objects.get()
    problem = add_bundled(course, name, public=True).problem
    Task.objects.create(assignment=Assignment.objects.create(course=course), problem=problem)
    until(lambda: not Job.objects.exists(), 1800)
    return [new_token(join(course, f"s{number}")) for number in range(students)]


def submit(url, token, problem, source):
    """Seconds to a result on the samples, the first estimate, and seconds to the whole result."""
    with client.connect(url, token) as connection:
        started, early = time.perf_counter(), None
        first = client.send(
            connection, problem, "main.py", f"{source}\n# {random.random()}\n".encode()
        )
        for view in client.follow(connection, first):
            if early is None and (view.samples or view.cases):
                early = time.perf_counter() - started
    assert view.verdict == "AC", view
    return early, first.wait_s, time.perf_counter() - started


def idle(services, args):
    file = locate(args.problem) / "submissions/accepted/reference.py"
    checks, verdicts = [], []
    for token in set_up(services, args.problem, 8):
        started = time.perf_counter()
        assert services.run("check", args.problem, file)[0] == 0
        checks.append(time.perf_counter() - started)
        verdicts.append(submit(services.url, token, args.problem, file.read_text("utf-8"))[2])
        time.sleep(1)  # for the server to be idle again
    check, verdict = median(checks[1:]), median(verdicts[1:])
    print(f"check {check:.2f} s, the server {verdict:.2f} s: {verdict / check:.2f} times as long")


def rush(services, args):
    annealer = locate("labeling") / "submissions/accepted/annealing.py"
    source = annealer.read_text("utf-8") + STRETCH.format(seconds=args.budget)
    tokens = set_up(services, "labeling", args.students)

    def student(number):
        time.sleep(random.Random(number).uniform(0, 60 * args.minutes))
        return submit(services.url, tokens[number], "labeling", source)

    with ThreadPoolExecutor(len(tokens)) as threads:
        waits = list(threads.map(student, range(len(tokens))))
    early, whole = sorted(each[0] for each in waits), sorted(each[2] for each in waits)
    ratios = sorted(real / estimate for _early, estimate, real in waits)
    within = sum(seconds <= 30 for seconds in early)
    print(f"The samples: median {median(early):.0f} s, most {early[-1]:.0f} s")
    print(f"Within 30 s: {within} of {len(early)}")
    print(f"The whole result: median {median(whole):.0f} s, most {whole[-1]:.0f} s")
    print(
        f"Real wait over estimate: {ratios[0]:.2f} to {ratios[-1]:.2f}, median {median(ratios):.2f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=("idle", "rush"))
    parser.add_argument("--problem", default="laptime")
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--budget", type=float, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Services(Path(folder)) as services:
        {"idle": idle, "rush": rush}[args.what](services, args)


if __name__ == "__main__":
    main()
