"""Django in this process, on a real SQLite file that each test gets afresh."""

import atexit
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connection

from checker.web import config

DATA = Path(tempfile.mkdtemp(prefix="sokol-tests-"))
atexit.register(shutil.rmtree, DATA, ignore_errors=True)
config.start_django(config.ServerConfig(DATA, time_zone="Asia/Almaty"))
settings.ALLOWED_HOSTS += ["testserver"]
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # for speed
settings.WHITENOISE_AUTOREFRESH = True  # or each new client would list all static files

from checker.web.accounts import links  # noqa: E402
from checker.web.final import schedule  # noqa: E402
from checker.web.models import Assignment, Course, Task  # noqa: E402
from checker.web.problems import adding, package_store  # noqa: E402
from tests.web.course import PACKAGES, Person, join, work  # noqa: E402
from tests.web.finals import run_jobs  # noqa: E402
from tests.web.services import Services  # noqa: E402


@pytest.fixture(scope="session")
def snapshot():
    """A course with two verified problems, an instructor, an assistant and two students."""
    config.migrate()
    links.instructor("teacher")
    first = Course.objects.get()
    assignment = Assignment.objects.create(course=first, title="Week 1")
    for name in ("sum", "pick"):
        package = adding.add_upload(first, f"{name}.zip", package_store.zipped(PACKAGES / name))
        work()
        package.refresh_from_db()
        assert package.state == "verified", package.report
        Task.objects.create(assignment=assignment, problem=package.problem)
    join(first, "ann", name="Анна", groups=["A"])
    join(first, "bob", name="Bob", groups=["B"])
    join(first, "helper", role="assistant", groups=["A"])
    with closing(sqlite3.connect(":memory:")) as copy:
        connection.connection.backup(copy)
        yield copy


@pytest.fixture
def course(snapshot):
    cache.clear()
    connection.ensure_connection()
    snapshot.backup(connection.connection)
    return Course.objects.get()


@pytest.fixture(scope="session")
def snapshot_with_split(snapshot, box):
    """The same with a third problem, `split`, whose final cases are made."""
    connection.ensure_connection()
    snapshot.backup(connection.connection)
    first = Course.objects.get()
    problem = adding.add_upload(
        first, "split.zip", package_store.zipped(PACKAGES / "split")
    ).problem
    run_jobs(box)
    Task.objects.create(assignment=Assignment.objects.get(), problem=problem)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(schedule, "new_salt", lambda: "final")
        schedule.advance(problem, cases_now=True)
    run_jobs(box)
    with closing(sqlite3.connect(":memory:")) as copy:
        connection.connection.backup(copy)
        yield copy


@pytest.fixture
def course_with_split(snapshot_with_split):
    snapshot_with_split.backup(connection.connection)
    return Course.objects.get()


@pytest.fixture
def teacher(course):
    return Person("teacher")


@pytest.fixture
def helper(course):
    return Person("helper")


@pytest.fixture
def ann(course):
    return Person("ann")


@pytest.fixture
def bob(course):
    return Person("bob")


@pytest.fixture
def services(tmp_path):
    with Services(tmp_path) as started:
        yield started
