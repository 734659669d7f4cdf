"""What users stored with release 0.1.0 opens whole, with the same grades, links and tokens."""

import csv
import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from checker.author.generate import generate
from checker.judge.judge import judge
from checker.package.model import Program
from checker.package.read import read_problem
from checker.web.api import client
from checker.web.models import Job, Problem, Rejudge, Task
from tests.web.course import RIGHT, Person, exported, picker, work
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

RELEASE = "0.1.0"
ANSWERS = json.loads((STORED / RELEASE / "answers.json").read_bytes())
SAME = ("id", "problem", "filename", "created", "verdict", "score", "late_penalty")


@pytest.mark.parametrize("engine", ["SQLite", "PostgreSQL"])
@pytest.mark.parametrize("put", [put_database, restore_backup])
def test_a_stored_course_has_the_same_grades_links_and_tokens(services, put, engine):
    put(services, RELEASE, engine)
    services.serve("--workers", 0)
    for login, submissions in ANSWERS["submissions"].items():
        with with_token(services, ANSWERS["tokens"][login]) as student:
            problems = student.get("/api/problems").json()
            for before, now in zip(ANSWERS["problems"][login], problems, strict=True):
                assert all(now[key] == before[key] for key in ("name", "deadline", "points"))
            for before in submissions:
                now = student.get(f"/api/submissions/{before['id']}").json()
                assert [now[key] for key in SAME] == [before[key] for key in SAME]
                assert [p["id"] for p in now["pictures"]] == [p["id"] for p in before["pictures"]]
                assert (now["points"] or 0) == before["points"]
    with with_token(services, ANSWERS["tokens"]["teacher"]) as teacher:
        sign_in_as_teacher(teacher)
        lines = teacher.get("/teach/gradebook.csv").content.decode("utf-8-sig").splitlines()
        now = {row["login"]: row for row in csv.DictReader(lines)}
        for before in csv.DictReader(ANSWERS["gradebook"]):
            assert {key: now[before["login"]][key] for key in before} == before
        for link in ("/problems/sum/", "/submissions/1/", "/teach/students/2/", "/pictures/6"):
            assert teacher.get(link).status_code == 200, link


def upgraded(*statements):
    upgrade_here(RELEASE, *statements) if statements else open_upgraded(RELEASE)
    return Person("teacher")


def apply_preview(teacher, name, **button):
    """Returns the preview's page."""
    live = Problem.objects.get(name=name, course__slug="course").live_id
    teacher.post(f"/teach/packages/{live}/rejudge", button)
    work()
    page = teacher.read(f"/teach/problems/{name}/rejudge/")
    teacher.post(f"/teach/rejudges/{Rejudge.objects.get(open=True).pk}/apply")
    return page


def test_a_mended_rule_moves_a_stored_grade_only_when_the_instructor_applies_it(course):
    teacher, student = upgraded(), Person("s5")
    assert teacher.read("/teach/").count("kept from before the upgrade") == 3
    assert not Job.objects.exclude(kind=Job.Kind.COPIES).exists()
    assert "числа перемножены" in Person("s1").read("/submissions/1/?lang=ru")
    before = exported(teacher)
    assert student.solve("cheapest", picker(1))["points"] == pytest.approx(100 * 70 / 110)
    assert student.solve("pick", picker(2))["score"] == 75  # against the adopted best cost
    assert all(exported(teacher)[login] == before[login] for login in ("s1", "s2", "s3", "s4"))
    assert "Grades that would change: 3" in apply_preview(teacher, "ratio", points="")
    assert "Grades that would change: 2" in apply_preview(teacher, "cheapest", points="")
    assert "Grades that would change: 0" in apply_preview(teacher, "pick", points="")  # is linear
    rows = exported(teacher)
    assert [rows[login]["ratio"] for login in ("s1", "s2", "s3")] == ["100", "30", ""]
    assert [rows[login]["cheapest"] for login in ("s1", "s2")] == ["100", "46.67"]
    assert rows["s4"]["status"] == "left" and "before the upgrade" not in teacher.read("/teach/")


def test_a_linear_rescore_of_a_package_with_its_own_rule_is_put_to_the_instructor(course, tmp_path):
    (tmp_path / "stored").write_bytes(read_stored(RELEASE, "sokol.sqlite3"))
    with closing(sqlite3.connect(tmp_path / "stored")) as stored:
        query = "SELECT sha256, data FROM web_archive, web_package ON sha256 = archive_id"
        [(old, data)] = stored.execute(f"{query} WHERE best != '{{}}'")
    with (
        zipfile.ZipFile(io.BytesIO(data)) as before,
        zipfile.ZipFile(out := io.BytesIO(), "w") as to,
    ):
        for name in before.namelist():
            linear = b"(baseline - cost) / (baseline - best)"
            to.writestr(name, before.read(name).replace(linear, b"best / cost"))
    teacher = upgraded(
        f"INSERT INTO web_archive (sha256, data) VALUES ('own', x'{out.getvalue().hex()}')",
        f"UPDATE web_package SET archive_id = 'own' WHERE archive_id = '{old}'",
    )
    grades = exported(teacher)
    assert "rescored linearly" in teacher.read("/teach/")
    assert "apply the package" in teacher.post("/teach/problems/pick/best/", {"secret/1": 5}).text
    apply_preview(teacher, "pick")
    # The costs are 80 and 30 against the best of 60 and 10, with 20% off for lateness.
    assert [grades["s3"]["pick"], exported(teacher)["s3"]["pick"]] == ["30", "43.33"]
    assert "rescored linearly" not in teacher.read("/teach/")


def test_late_days_of_24_hours_stay_until_the_instructor_applies_the_change(course):
    # Almaty's clocks went back an hour on 1 March 2024.
    teacher = upgraded(
        "UPDATE web_task SET deadline = '2024-02-29 12:00:00' WHERE problem_id = 1",
        "UPDATE web_submission SET created = '2024-03-01 12:30:00' WHERE problem_id = 1",
    )
    assert exported(teacher)["s1"]["sum"] == "80"
    assert "Grades that would change: 4" in teacher.read("/teach/new-rules/")
    teacher.post("/teach/new-rules/")
    assert exported(teacher)["s1"]["sum"] == "90"


def test_stored_assignments_get_no_final_test(course):
    upgraded()
    assert {task.final_test for task in Task.objects.all()} == {False}


def test_the_saved_token_is_read(monkeypatch):
    monkeypatch.setattr(client, "accounts_file", lambda: STORED / RELEASE / "servers.json")
    saved = client.read_accounts()
    assert saved.tokens[saved.last] == ANSWERS["tokens"]["s1"]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_every_key_of_the_api_stays(ann, release):
    def keys(node, path=()):
        for key, value in node.items() if isinstance(node, dict) else ():
            yield (*path, key)
            yield from keys(value, (*path, key))

    before = json.loads((STORED / release / "openapi.json").read_bytes())
    assert set(keys(before)) - set(keys(ann.get("/api/openapi.json").json())) == set()


@pytest.mark.parametrize("name", ["with_settings", "salted"])
def test_a_stored_package_judges_and_generates_as_it_did(name, box, tmp_path):
    root = shutil.copytree(STORED / RELEASE / "packages" / name, tmp_path / "sum")
    program = Program("main.py", {"main.py": RIGHT.encode()})
    assert judge(read_problem(root), program, box).verdict == "AC"
    assert generate(root, box, check=True).changed == ()
