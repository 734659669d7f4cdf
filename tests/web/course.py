"""People and programs for the tests that run Django in this process."""

import atexit
import csv
import io
from datetime import timedelta
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from lti_tool.models import LtiRegistration

from checker.judge.result import Result, Verdict
from checker.web.accounts.links import new_token
from checker.web.courses.members import MemberState, enrol
from checker.web.lti.models import Connection
from checker.web.models import Judgement, Problem, Submission, User
from checker.web.models.results import packed
from checker.web.work.worker import Worker

PACKAGES = Path(__file__).parent / "packages"
RIGHT = "print(sum(map(int, input().split())))\n"
PRODUCT = "x, y = input().split()\nprint(int(y) * int(x))\n"
ABSOLUTE = "print(sum(abs(int(x)) for x in input().split()))\n"  # fails only secret/2
# One for all tests, so that the containers of validators stay warm.
WORKER = Worker(1, "auto")
atexit.register(WORKER.close)


def picker(index):
    return f"print(input().split()[{index}])\n"


def work():
    """Empty the queue, as a worker does."""
    WORKER.drain_packages()
    WORKER.drain()


def join(course, login, *, name="", role="student", groups=()):
    user = User.objects.get_or_create(username=login, defaults={"name": name, "password": "!"})[0]
    enrol(course, None, [MemberState(user, role, groups)])
    return user


def exported(person, course="course"):
    """The gradebook's CSV file, by login."""
    text = person.read(f"/courses/{course}/teach/gradebook.csv")
    assert text.startswith("\ufeff")
    return {row["login"]: row for row in csv.DictReader(io.StringIO(text[1:]))}


def upload(name, data):
    return SimpleUploadedFile(name, data if isinstance(data, bytes) else data.encode())


def judged(student, problem, points, created=None, partial_points=None):
    """A result that is simply there, for tests of what is computed from results."""
    problem = Problem.objects.filter(name=problem).earliest("pk")
    when = {"created": created} if created else {}
    submission = Submission.objects.create(
        student=student, problem=problem, filename="a.py", source=b"pass", **when
    )
    Judgement.objects.create(
        submission=submission,
        package=problem.live,
        verdict="AC",
        points=points,
        partial_points=partial_points or points,
        data=packed(Result(problem.name, "a.py", "Python", "", Verdict.AC)),
    )
    return submission


class Person(Client):
    """Signed in to the pages, with a token for the API."""

    def __init__(self, login):
        self.user = User.objects.get(username=login)
        super().__init__(headers={"Authorization": f"Bearer {new_token(self.user)}"})
        self.force_login(self.user, "django.contrib.auth.backends.ModelBackend")

    def send(self, problem, source, filename="main.py", **fields):
        form = {"file": upload(filename, source), **fields}
        return self.post(f"/api/problems/{problem}/submissions", form)

    def result(self, pk):
        return self.get(f"/api/submissions/{pk}").json()

    def solve(self, problem, source, filename="main.py"):
        pk = self.send(problem, source, filename).json()["id"]
        work()
        return self.result(pk)

    def read(self, path, **options):
        response = self.get(path, **options)
        assert response.status_code == 200
        return response.getvalue().decode()


def watch_platform(assignment):
    """Gives the assignment a platform's column. The function returned says if it has come due."""
    platform = LtiRegistration.objects.create(issuer="https://moodle.invalid")
    connection = Connection.objects.create(platform=platform, course=assignment.course)
    connection.columns.create(assignment=assignment, due=timezone.now() + timedelta(hours=1))
    return lambda: connection.columns.get().due <= timezone.now()
