"""A whole term in one database: its pages, and a rescore of all its submissions.

    python -m tests.benchmarks.server_term [--students 2000] [--submissions 25000]

One real result of a small scored problem is copied for every submission. While a real `sokol serve`
rescores them all, a student submits twice a second, and the longest wait is reported.
"""

import argparse
import random
import tempfile
import threading
import time
from pathlib import Path

import httpx

from checker.web import config
from tests.web.services import Services, until

PICK = Path(__file__).parents[1] / "web/packages/pick"
PAGES = ("/teach/", "/teach/gradebook.csv", "/teach/class/", "/teach/students/", "/submissions/")


def fill(students, submissions):
    from checker.web.courses.members import MemberState, enrol
    from checker.web.models import Assignment, Course, Job, Judgement, Submission, Task, User
    from checker.web.problems import adding, package_store
    from tests.web.course import Person, picker

    course = Course.objects.get()
    problem = adding.add_upload(course, "pick.zip", package_store.zipped(PICK)).problem
    Task.objects.create(assignment=Assignment.objects.create(course=course), problem=problem)
    until(lambda: not Job.objects.exists())
    Person("instructor").send("pick", picker(1))
    model = until(Judgement.objects.first)
    users = User.objects.bulk_create(User(username=f"s{n}") for n in range(students))
    enrol(course, None, [MemberState(user, groups=[f"G{user.pk % 8}"]) for user in users])
    sent = Submission.objects.bulk_create(
        Submission(student=random.choice(users), problem=problem, source=b"#" * 3000)
        for _ in range(submissions)
    )
    columns = ("package_id", "verdict", "points", "partial_points", "data")
    same = {name: getattr(model, name) for name in columns}
    Judgement.objects.bulk_create(Judgement(submission=each, **same) for each in sent)
    return users


def keep_submitting(url, users, waits, over):
    from checker.web.accounts.tokens import new_token

    tokens = [new_token(user) for user in users[:400]]
    with httpx.Client(base_url=url, timeout=120) as client:
        while not over.wait(0.5):
            headers, started = {"Authorization": f"Bearer {random.choice(tokens)}"}, time.time()
            files = {"file": ("a.py", "print(input().split()[1])")}
            sent = client.post("/api/problems/pick/submissions", files=files, headers=headers)
            assert sent.status_code == 201
            waits.append(time.time() - started)


def timed(name, action):
    wall, processor = time.perf_counter(), time.process_time()
    response = action()
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(f"{name:32}{wall:7.2f} s{processor:7.2f} s{len(response.getvalue()) // 1024:6} KiB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--submissions", type=int, default=25_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Services(Path(folder)) as services:
        services.serve()
        config.start_django(config.read_config(services.folder / "server", host="any"))
        from checker.web.models import Job, Rejudge
        from tests.web.course import Person

        users, teacher = fill(args.students, args.submissions), Person("instructor")
        print(f"{'':32}{'wall':>9}{'processor':>11}")
        for page in (*PAGES, "/teach/problems/pick/best/"):
            timed(page, lambda page=page: teacher.get(page))
        waits, over = [], threading.Event()
        student = threading.Thread(target=keep_submitting, args=(services.url, users, waits, over))
        student.start()
        started = time.time()
        timed("Rescore", lambda: teacher.post("/teach/problems/pick/best/", {"secret/1": "20"}))
        until(lambda: not Job.objects.filter(kind="preview").exists(), 1800)
        print(f"The worker prepared the preview in {time.time() - started:.0f} s")
        timed("Its preview", lambda: teacher.get("/teach/problems/pick/rejudge/"))
        while rejudge := Rejudge.objects.filter(open=True).first():
            timed("Apply", lambda: teacher.post(f"/teach/rejudges/{rejudge.pk}/apply"))
        until(lambda: not Job.objects.filter(kind="cleanup").exists(), 1800)
        over.set()
        student.join()
    waits.sort()
    middle, longest = waits[len(waits) // 2], waits[-1]
    print(f"{len(waits)} submissions meanwhile: median {middle:.2f} s, most {longest:.2f} s")


if __name__ == "__main__":
    main()
