"""An assignment's libraries, and the handout through which `check` agrees with the server."""

import io
import zipfile

import pytest

from checker.web.models import Assignment, FinalResult, Problem, Rejudge, Task
from tests.web.course import RIGHT, Person, exported
from tests.web.finals import REFERENCE, grade, run_jobs, sent, set_deadline, work_all
from tests.web.forms import applied, form_in

WITH_NUMPY = "import numpy\n"


def save(teacher, **changes):
    page = f"/courses/course/teach/assignments/{Assignment.objects.get().pk}/"
    return applied(teacher, page, form_in(teacher.read(page), "libraries") | changes)


def apply_previews(teacher):
    for rejudge in Rejudge.objects.filter(open=True):
        teacher.post(rejudge.problem.course.url("apply-rejudge", rejudge.pk))


def test_narrowing_after_submissions_is_a_rejudge_with_a_preview(teacher, ann, bob, box):
    def verdict(student):
        pk = student.send("sum", WITH_NUMPY + RIGHT).json()["id"]
        run_jobs(box)
        return student.result(pk)["verdict"]

    assert verdict(ann) == "AC"
    assert "Sokol has no library" in save(teacher, libraries="nunpy").text
    save(teacher, libraries="none")
    run_jobs(box)
    untried = ann.read("/problems/pick/")
    assert "No other library" in untried and untried.count(">Libraries<") == 1
    assert "may also import numpy" in ann.read("/problems/sum/")
    assert "keeps its former libraries" in teacher.read("/courses/course/teach/assignments/")
    preview = teacher.read(Problem.objects.get(name="sum").course.url("rejudge", "sum"))
    assert "only the standard library" in preview and "Grades that would change: 1" in preview
    assert float(exported(teacher)["ann"]["sum"]) == 100

    apply_previews(teacher)
    assert float(exported(teacher)["ann"]["sum"]) == 0 and verdict(bob) == "RTE"
    assert "No other library" in ann.read("/problems/sum/")
    assert "keeps its former libraries" not in teacher.read("/courses/course/teach/assignments/")

    save(teacher, libraries="numpy")
    save(teacher, libraries="none")
    assert not Rejudge.objects.filter(open=True).exists()


@pytest.mark.long
def test_a_final_run_is_repeated_under_the_new_list(course_with_split, box):
    teacher, ann = Person("teacher"), Person("ann")
    sent(ann, WITH_NUMPY + REFERENCE, 5)
    set_deadline(1)
    work_all(box)
    points, basis, _submission = grade(teacher, "ann")
    assert points > 0 and basis == "final"
    save(teacher, libraries="yaml")
    work_all(box)
    assert grade(teacher, "ann")[0] == points
    apply_previews(teacher)
    work_all(box)
    assert grade(teacher, "ann")[:2] == (0, "final") and FinalResult.objects.count() == 2


def test_the_handout_has_the_list_and_no_secret(teacher, ann, sokol, tmp_path):
    save(teacher, libraries="yaml")
    address = "/courses/course/problems/sum/handout/"
    assert ann.get(address).status_code == 404 and address not in ann.read("/problems/sum/")
    assert teacher.get(address).status_code == 200
    Task.objects.update(handout_released=True)
    assert address in ann.read("/problems/sum/")
    (tmp_path / "sum.zip").write_bytes(data := ann.get(address).getvalue())
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    assert not [n for n in names if "secret" in n or "submissions" in n or "generators" in n]
    (tmp_path / "main.py").write_text(WITH_NUMPY + RIGHT)
    done = sokol("check", "sum.zip", "main.py", cwd=tmp_path)
    assert done.returncode and "The program imports numpy" in done.stdout
