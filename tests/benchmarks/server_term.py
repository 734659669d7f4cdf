"""A whole term in one database: its pages at the usual size and at ten times it, and a rescore.

    python -m tests.benchmarks.server_term [--students 200] [--no-rescore]

Each student has 12 submissions to three problems, and a mark in a column. Some have a comment, a
void submission or a copy, and the final test of one problem is half done. One real result of each
problem is copied for all its submissions. Pages are timed in this process, by processor time.
Then a real `sokol serve` rescores one problem of the large class while a student submits twice a
second, and the longest wait is reported.
"""

import argparse
import random
import tempfile
import threading
import time
from datetime import timedelta
from pathlib import Path
from statistics import median

import httpx

from checker.web import config
from tests.benchmarks.timing import header, row
from tests.web.services import Services, until

PROBLEMS = ("sum", "pick", "split")
EACH = 4  # submissions of a student to a problem
TIMES = 10


def start_course():
    """A real result of each problem."""
    from django.utils import timezone

    from checker.web.accounts import links
    from checker.web.final import schedule
    from checker.web.models import Assignment, Course, HandColumn, Judgement, Task
    from checker.web.problems import adding, package_store
    from tests.web.course import PACKAGES, Person, picker, work

    links.instructor("instructor")
    course = Course.objects.get()
    for name in PROBLEMS:
        package = adding.add_upload(course, f"{name}.zip", package_store.zipped(PACKAGES / name))
        work()
        Task.objects.create(
            assignment=Assignment.objects.create(course=course, title=name, late_penalty=10),
            problem=package.problem,
            deadline=timezone.now() - timedelta(days=1),
        )
        reference = (PACKAGES / name / "submissions/accepted/reference.py").read_text("utf-8")
        # A rescore needs a result between the baseline and the best.
        Person("instructor").solve(name, picker(1) if name == "pick" else reference)
    HandColumn.objects.create(assignment=Assignment.objects.first(), title="Defence")
    schedule.sweep()
    work()
    return list(Judgement.objects.select_related("submission"))


def add_students(models, numbers):
    from django.utils import timezone

    from checker.web.courses.members import MemberState, enrol
    from checker.web.models import (
        Comment,
        Course,
        HandColumn,
        Judgement,
        Mark,
        Submission,
        User,
        Void,
    )

    chance, now = random.Random(numbers[0]), timezone.now()
    users = User.objects.bulk_create(User(username=f"s{n}", name=f"Student {n}") for n in numbers)
    groups = [MemberState(user, groups=[f"G{user.pk // 25}"]) for user in users]
    enrol(Course.objects.get(), None, groups)
    column = HandColumn.objects.get()
    Mark.objects.bulk_create(Mark(student=user, column=column, points=5) for user in users)
    for model in models:
        same = {name: getattr(model, name) for name in ("package_id", "verdict", "data")}
        sent = Submission.objects.bulk_create(
            Submission(
                student=user,
                problem_id=model.submission.problem_id,
                filename="main.py",
                source=f"x = {chance.random()}\n".encode() * 100,
                created=now - timedelta(days=chance.uniform(0.9, 3)),
            )
            for user in users
            for _ in range(EACH)
        )
        Judgement.objects.bulk_create(
            Judgement(submission=each, points=points, partial_points=points, **same)
            for each in sent
            for points in [chance.uniform(0, 100)]
        )
        Void.objects.bulk_create(Void(submission=each, text="Copied") for each in sent[::100])
        Comment.objects.bulk_create(
            Comment(submission=each, file="main.py", line=1, text="Why?") for each in sent[::10]
        )
        add_copies(sent[:: 10 * EACH])
    half_finish_final_test(models[-1])


def add_copies(sent):
    """In pairs."""
    from checker.web.copies.models import CopyReport

    report = CopyReport.objects.get_or_create(problem_id=sent[0].problem_id)[0]
    report.links += [[a.pk, b.pk, 0.9, False] for a, b in zip(sent[1::2], sent[::2], strict=False)]
    report.flagged += [each.student_id for each in sent]
    report.reached = 1 << 60  # so that no search is due
    report.save()


def half_finish_final_test(model):
    from checker.web.final import schedule
    from checker.web.models import FinalResult, Job

    Job.objects.all().delete()
    schedule.sweep()
    done = list(Job.objects.all())[::2]
    same = {"finished": True, "points": 50, "seconds": 1, "data": model.data}
    FinalResult.objects.bulk_create(
        FinalResult(final_set_id=job.final_set_id, submission_id=job.submission_id, **same)
        for job in done
    )
    Job.objects.filter(pk__in=[job.pk for job in done]).delete()


def pages():
    """By title: who asks, and for what."""
    from checker.web.copies.models import CopyReport
    from checker.web.models import FinalResult, HandColumn
    from tests.web.course import Person

    sent = FinalResult.objects.earliest("pk").submission
    student, teacher = Person(sent.student.username), Person("instructor")
    pair = CopyReport.objects.get(problem__name="sum").links[0][:2]
    copied = next(
        path
        for path in (f"/teach/copies/sum/?of={pk}" for pk in pair)
        if teacher.get(path).status_code == 200
    )
    return {
        "a student's problems": (student, "/"),
        "a statement": (student, "/problems/split/"),
        "a result, with its final test": (student, f"/submissions/{sent.pk}/"),
        "a student's history": (student, "/submissions/"),
        "the standings": (student, "/standings/split/"),
        "courses": (teacher, "/courses/"),
        "the gradebook": (teacher, "/teach/"),
        "the overview": (teacher, "/teach/class/"),
        "students": (teacher, "/teach/students/"),
        "assignments": (teacher, "/teach/assignments/"),
        "all submissions": (teacher, "/submissions/"),
        "the record of changes": (teacher, "/teach/changes/"),
        "copies": (teacher, "/teach/copies/"),
        "a group of copies": (teacher, copied),
        "marking a submission": (teacher, f"/submissions/{sent.pk}/"),
        "a column of marks": (teacher, f"/teach/columns/{HandColumn.objects.get().pk}/"),
        "the final test": (teacher, "/teach/problems/split/final/"),
        "the best costs": (teacher, "/teach/problems/pick/best/"),
        "the gradebook as CSV": (teacher, "/teach/gradebook.csv"),
        "the gradebook by the API": (teacher, "/api/courses/course/gradebook"),
        "all submissions as a zip": (teacher, "/teach/submissions.zip"),
    }


def processor_ms(person, path):
    """The median of five after a warm-up, or of fewer if they take over a second together."""
    times = []
    while len(times) < 6 and (len(times) < 2 or sum(times) < 1):
        started = time.process_time()
        response = person.get(path)
        assert response.status_code == 200 and response.getvalue(), path
        times.append(time.process_time() - started)
    return 1000 * median(times[1:])


def time_pages(students):
    models, columns = start_course(), []
    for numbers in (range(students), range(students, TIMES * students)):
        add_students(models, numbers)
        columns.append({title: processor_ms(*asked) for title, asked in pages().items()})
    header("page", f"{students} students, ms", f"{TIMES * students} students, ms", "times as long")
    for title, usual in columns[0].items():
        large = columns[1][title]
        row(title, f"{usual:.0f}", f"{large:.0f}", f"{large / usual:.1f}")


def keep_submitting(url, waits, over):
    from checker.web.accounts.links import new_token
    from checker.web.models import User

    tokens = [new_token(user) for user in User.objects.filter(username__startswith="s")[:400]]
    with httpx.Client(base_url=url, timeout=120) as client:
        while not over.wait(0.5):
            headers, started = {"Authorization": f"Bearer {random.choice(tokens)}"}, time.time()
            files = {"file": ("a.py", "print(input().split()[1])")}
            sent = client.post("/api/problems/pick/submissions", files=files, headers=headers)
            assert sent.status_code == 201
            waits.append(time.time() - started)


def time_rescore(services):
    from checker.web.models import Job, Rejudge, Submission, Task
    from tests.web.course import Person

    def step(title, action):
        started = time.perf_counter()
        action()
        row(title, f"{time.perf_counter() - started:.2f}")

    def wait_for(kind):
        until(lambda: not Job.objects.filter(kind=kind).exists(), 600)

    def apply():
        while rejudge := Rejudge.objects.filter(open=True).first():  # refused while one is judged
            teacher.post(f"/teach/rejudges/{rejudge.pk}/apply")

    Task.objects.update(final_test=False)
    Job.objects.all().delete()
    services.serve()
    teacher, waits, over = Person("instructor"), [], threading.Event()
    header(f"rescoring {Submission.objects.filter(problem__name='pick').count()} results", "s")
    student = threading.Thread(target=keep_submitting, args=(services.url, waits, over))
    student.start()
    try:
        step("asking for it", lambda: teacher.post("/teach/problems/pick/best/", {"secret/1": 20}))
        step("the worker prepares it", lambda: wait_for("preview"))
        step("its preview", lambda: teacher.read("/teach/problems/pick/rejudge/"))
        step("applying it", apply)
        step("the worker deletes the old results", lambda: wait_for("cleanup"))
    finally:
        over.set()
        student.join()
    row(f"storing a submission meanwhile: the median of {len(waits)}", f"{median(waits):.2f}")
    row("and the longest", f"{max(waits):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--no-rescore", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Services(Path(folder), quiet=True) as services:
        config.start_django(config.read_config(services.folder / "server", host="any"))
        config.migrate()
        time_pages(args.students)
        if not args.no_rescore:
            time_rescore(services)


if __name__ == "__main__":
    main()
