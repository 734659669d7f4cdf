"""A class at its deadline: everyone submits within a minute, while one student floods.

    python -m tests.benchmarks.server_load [--students 200] [--seconds 60] [--cluster]

Each student opens the list of problems and a statement, submits a program of their own through the
form, watches it as the page does, and opens their history. An instructor reloads the gradebook
every five seconds. The server is a real `sokol serve` with its defaults, or with `--cluster` one on
PostgreSQL and Redis with two workers. Students are signed in beforehand.
"""

import argparse
import os
import random
import re
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import httpx

from checker.package.catalogue import locate
from checker.web import config
from tests.benchmarks.timing import header, row
from tests.web.services import Services, until

TIMES = defaultdict(list)


class Visitor:
    def __init__(self, url, session):
        self.client = httpx.Client(
            base_url=url, cookies={"sokol_session": session}, timeout=120, verify=False
        )

    def page(self, kind, path, method="GET", **options):
        started = time.perf_counter()
        response = self.client.request(method, path, **options)
        TIMES[kind].append(time.perf_counter() - started)
        assert response.status_code in (200, 204, 302, 429), (path, response.status_code)
        return response

    def submit(self, problem, source, kind="submit"):
        form = {"code": source, "language": "python3"}
        form["csrfmiddlewaretoken"] = self.client.cookies["sokol_csrf"]
        return self.page(kind, f"/problems/{problem}/", "POST", data=form).headers.get("Location")

    def solve(self, problem, source):
        """Seconds from submitting to seeing the verdict."""
        self.page("problems", "/")
        self.page("statement", f"/problems/{problem}/")
        started = time.perf_counter()
        path = self.submit(problem, source)
        text = self.page("submission", path).text
        while pause := re.search(r"every ([\d.]+)s", text):
            time.sleep(float(pause[1]))
            text = self.page("live panel", path, headers={"HX-Request": "true"}).text
        waited = time.perf_counter() - started
        self.page("history", "/submissions/")
        return waited


def set_up(services, root, students):
    """The sessions of an instructor and the students."""
    config.start_django(config.read_config(services.folder / "server"))
    from django.test import Client

    from checker.web.courses.members import MemberState, enrol
    from checker.web.models import Assignment, Course, Package, Task, User
    from checker.web.problems import adding, package_store

    course = Course.objects.get()
    package = adding.add_upload(course, f"{root.name}.zip", package_store.zipped(root), public=True)
    until(lambda: not Package.objects.filter(state="checking").exists(), 900)
    package.refresh_from_db()
    assert package.state == "verified", package.report
    Task.objects.create(
        assignment=Assignment.objects.create(course=course, title="A"), problem=package.problem
    )
    sessions = []
    for number in range(students + 1):
        user = User.objects.create(username=f"s{number}")
        enrol(course, None, [MemberState(user, "student" if number else "instructor")])
        (client := Client()).force_login(user, "django.contrib.auth.backends.ModelBackend")
        sessions.append(client.cookies["sokol_session"].value)
    return sessions


def deadline_minute(visitors, problem, source, seconds):
    teacher, flooder, *students = visitors
    over, flood = threading.Event(), Counter()

    def keep_flooding():
        flooder.page("statement", f"/problems/{problem}/")
        while not over.wait(0.1):
            flood["stored" if flooder.submit(problem, source, "flood") else "refused"] += 1

    def keep_watching():
        while not over.wait(5):
            teacher.page("gradebook", "/teach/")

    def student(number):
        time.sleep(random.Random(number).uniform(0, seconds))
        return students[number].solve(problem, f"{source}\n# {number}\n")

    with ThreadPoolExecutor(len(visitors)) as threads:
        others = [threads.submit(keep_flooding), threads.submit(keep_watching)]
        try:
            waits = list(threads.map(student, range(len(students))))
        finally:
            over.set()
    for other in others:
        other.result()
    return waits, flood


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def print_times():
    header("page", "requests", "median, ms", "95%", "most")
    for kind, times in TIMES.items():
        row(kind, len(times), *(round(1000 * percentile(times, share)) for share in (0.5, 0.95, 1)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--problem", default="laptime", help="a name or a package's folder")
    parser.add_argument("--cluster", action="store_true")
    args = parser.parse_args()
    root = locate(args.problem)
    source = (root / "submissions/accepted/reference.py").read_text("utf-8")
    with tempfile.TemporaryDirectory() as folder, Services(Path(folder), quiet=True) as services:
        if args.cluster:
            services.postgres().close()
            services.redis()
            os.environ |= services.environment
        services.serve(*(["--workers", 0] if args.cluster else []))
        for name in ("one", "two") if args.cluster else ():
            services.worker(name)
        sessions = set_up(services, root, args.students + 1)
        visitors = [Visitor(services.url, session) for session in sessions]
        alone = [visitors[0].solve(root.name, source) for _ in range(5)]
        TIMES.clear()
        waits, flood = deadline_minute(visitors, root.name, source, args.seconds)
        until(lambda: services.health()["waiting"] == 0, 900)

        from checker.web.models import Judgement

        verdicts = Counter(Judgement.objects.in_force().values_list("verdict", flat=True))
        acknowledged = len(alone) + len(waits) + flood["stored"]

    TIMES["all but the flood"] = [t for k, times in TIMES.items() if k != "flood" for t in times]
    print_times()
    print(f"\nTo a verdict, alone: {median(alone):.2f} s")
    print(f"To a verdict, in the rush: median {median(waits):.1f} s, most {max(waits):.1f} s")
    print(f"The flood: {dict(flood)}")
    print(f"Acknowledged: {acknowledged}. Results: {dict(verdicts)}")
    assert verdicts == {"AC": acknowledged}


if __name__ == "__main__":
    main()
