"""What users stored with release 0.2.0 opens whole, with the same grades, links and tokens."""

import csv
import hashlib
import json
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client, override_settings
from django.utils import timezone

from checker.web.models import Job
from tests.web.course import Person
from tests.web.releases import (
    STORED,
    open_upgraded,
    put_database,
    read_stored,
    restore_backup,
    sign_in_as_teacher,
    upgrade_here,
    with_token,
)

pytestmark = pytest.mark.long

RELEASE = "0.2.0"
ANSWERS = json.loads(read_stored(RELEASE, "answers.json"))
OF_A_SUBMISSION = (
    *("id", "course", "problem", "filename", "created", "state", "verdict", "score", "points"),
    *("late_penalty", "hints", "void_reason", "comments"),
)
OF_A_CASE = ("name", "verdict", "score", "objective", "best")


def only(row, keys):
    return {key: row[key] for key in keys}


def grades_in(row):
    """A student's row of the API's gradebook, without the words, which a release may add to."""
    items = row["problems"] | row["columns"]
    grades = {
        name: grade and only(grade, ("points", "late_penalty", "submission", "reason"))
        for name, grade in items.items()
    }
    return only(row, ("login", "name", "email", "groups", "active", "assignments", "total")), grades


def assert_same_gradebooks(teacher, read):
    for course, before in ANSWERS["gradebook"].items():
        now = teacher.get(f"/api/courses/{course}/gradebook").json()
        assert now["assignments"] == before["assignments"]
        for row, old in zip(now["students"], before["students"], strict=True):
            assert grades_in(row) == grades_in(old), course
            assert set(old["notes"]) <= set(row["notes"]), course
    for course, before in ANSWERS["gradebook_csv"].items():
        text = read(f"/courses/{course}/teach/gradebook.csv").removeprefix("\ufeff")
        for row, old in zip(csv.DictReader(text.splitlines()), csv.DictReader(before), strict=True):
            del old["notes"]
            assert only(row, old) == old, course


def assert_same_work(person, login):
    for now, before in zip(
        person.get("/api/courses").json(), ANSWERS["courses"][login], strict=True
    ):
        assert only(now, before) == before
    for course, problems in ANSWERS["problems"][login].items():
        listed, keys = person.get(f"/api/problems?course={course}"), ("name", "deadline", "points")
        assert [only(p, keys) for p in listed.json()] == [only(p, keys) for p in problems], login
    for before in ANSWERS["submissions"][login]:
        now = person.get(f"/api/submissions/{before['id']}").json()
        assert only(now, OF_A_SUBMISSION) == only(before, OF_A_SUBMISSION)
        for parts, keys in (("cases", OF_A_CASE), ("pictures", ("id", "case"))):
            assert [only(p, keys) for p in now[parts]] == [only(p, keys) for p in before[parts]]


@pytest.mark.parametrize("engine", ["SQLite", "PostgreSQL"])
@pytest.mark.parametrize("put", [put_database, restore_backup])
def test_a_stored_server_has_the_same_grades_and_nothing_more_to_run(services, put, engine):
    put(services, RELEASE, engine)
    services.serve("--workers", 0)
    assert services.health()["waiting"] == len(ANSWERS["jobs"])
    with with_token(services, ANSWERS["tokens"]["s1"]) as student:
        assert_same_work(student, "s1")
    with with_token(services, ANSWERS["tokens"]["teacher"]) as teacher:
        sign_in_as_teacher(teacher)
        assert_same_gradebooks(teacher, lambda address: teacher.get(address).text)
        assert teacher.get("/lti/keys/").json() == ANSWERS["platform_keys"]


@pytest.mark.parametrize("now", ["2026-02-28T22:59:59", "2500-01-01T00:00"])
def test_the_upgrade_gives_the_same_whenever_it_is_run(course, monkeypatch, now):
    """In the last second of the day of the last submission, and after the last extension."""

    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.fromisoformat(now).replace(tzinfo=UTC).astimezone(tz)

    monkeypatch.setattr(timezone, "datetime", Stopped)
    upgrade_here(RELEASE)
    assert (
        list(map(list, Job.objects.order_by("pk").values_list("kind", "submission")))
        == (ANSWERS["jobs"])
    )
    teacher = Person("teacher")
    assert_same_gradebooks(teacher, teacher.read)


def test_everyone_finds_their_work_with_their_token(course):
    open_upgraded(RELEASE)
    for login, token in ANSWERS["tokens"].items():
        assert_same_work(Client(headers={"Authorization": f"Bearer {token}"}), login)
    teacher = Person("teacher")
    pictures = dict(ANSWERS["pictures"])
    # It is of a preview that is not applied, so what that release answered was its page for 404.
    del pictures["29"]
    assert teacher.get("/pictures/29").status_code == 404
    for digests, address in (
        (ANSWERS["sources"], "/submissions/{}/source"),
        (pictures, "/pictures/{}"),
    ):
        for pk, digest in digests.items():
            assert hashlib.sha256(teacher.get(address.format(pk)).getvalue()).hexdigest() == digest


def test_the_pages_show_what_was_stored(course):
    open_upgraded(RELEASE)
    teacher, student, spring = Person("teacher"), Person("s1"), "/courses/spring"
    for course_name in ANSWERS["gradebook"]:
        for page in ("", "class/", "assignments/", "problems/pick/", "changes/"):
            teacher.read(f"/courses/{course_name}/teach/{page}")
    assert "may be copied" in teacher.read(f"{spring}/teach/")
    assert "Platform course c1" in teacher.read(f"{spring}/teach/platform/")
    assert "Grades that would change" in teacher.read(f"{spring}/teach/problems/pick/rejudge/")
    assert "# unfinished" in Person("s13").read(f"{spring}/problems/pick/")
    assert "Accepted" in student.read(f"{spring}/trials/1/")
    own = ANSWERS["submissions"]["s1"]
    pages = "".join(student.read(f"/submissions/{each['id']}/?lang=ru") for each in own)
    assert "числа перемножены" in pages and "Name &lt;these&gt; better." in pages


def test_an_unused_sign_in_link_works(course, monkeypatch):
    open_upgraded(RELEASE)
    made = datetime.fromisoformat(ANSWERS["made"])
    monkeypatch.setattr(default_token_generator, "_now", lambda: made)  # a link lasts two weeks
    with override_settings(SECRET_KEY=ANSWERS["secret_key"]):
        assert "new_password1" in Client().get(ANSWERS["sign_in_link"], follow=True).text


@pytest.fixture
def lab(tmp_path, monkeypatch):
    with zipfile.ZipFile(STORED / RELEASE / "lab.zip") as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


def test_a_stored_history_lists_restores_and_goes_on(lab, sokol):
    before = json.loads(Path("history.json").read_bytes())
    assert sokol("history", "./split", "--restore", "best", "--to", "best").returncode == 0
    assert Path("best/main.py").read_bytes() == Path("handins/s1.py").read_bytes()
    assert "Against your best (91.89)" in sokol("check", "./split", "handins/s2.py").stdout
    *runs, new = json.loads(sokol("history", "./split", "--json").stdout)["runs"]
    assert new["number"] == 5
    for run, old in zip(runs, before["runs"], strict=True):
        if old["score"] is None:  # that release kept no score for a run on some of the cases
            del old["score"]
        assert only(run, old) == old


def test_a_stored_csv_is_graded_again_on_its_private_set(lab, sokol):
    def grades():
        rows = csv.DictReader(Path("graded/grades.csv").read_text("utf-8-sig").splitlines())
        return [only(row, ("student", "verdict", "score", "passed")) for row in rows]

    typed = Path("graded/grades.csv").read_bytes().replace(b"UNREADABLE,,", b"UNREADABLE,85,")
    Path("graded/grades.csv").write_bytes(typed.replace(b"98.6188", b"90"))
    before = grades()
    done = sokol("grade", "./split", "handins", "--csv", "graded/grades.csv")
    assert done.returncode == 0, done.stderr
    assert grades() == before and "being made" not in done.stderr
    assert "typed by hand, which stay: 2" in done.stdout
