"""Uploading packages, and changing results afterwards."""

import shutil
import zipfile
from io import BytesIO

import pytest

from checker.package.catalogue import BUNDLED
from checker.package.read import read_problem
from checker.web import shelf
from checker.web.describing import describe
from checker.web.models import Job, Judgement, Package, Problem, Rejudge
from checker.web.work import judging, queue
from tests.web.course import ABSOLUTE, PACKAGES, RIGHT, picker, upload, work


@pytest.fixture
def revise(teacher, tmp_path):
    """Uploads `sum` with some files changed, and has it verified."""

    def send(files):
        root = shutil.copytree(PACKAGES / "sum", tmp_path / "sum")
        for name, text in files.items():
            (root / name).write_text(text)
        form = {"package": upload("sum (1).zip", shelf.zipped(root)), "name": "sum"}
        assert teacher.post("/teach/problems/", form).url == "/teach/problems/sum/"
        work()
        return Package.objects.first()

    return send


def live():
    return Problem.objects.get(name="sum").live


def archive(name):
    with zipfile.ZipFile(buffer := BytesIO(), "w") as file:
        file.writestr(name, "")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"text", "not a zip"), (archive("../x"), "leads outside"), (archive("x"), "no problem.yaml")],
    ids=["text", "escape", "no package"],
)
def test_what_is_no_package_is_refused_at_once(teacher, data, words):
    response = teacher.post("/teach/problems/", {"package": upload("new.zip", data)})
    assert response.status_code == 400 and words in response.text
    assert Package.objects.count() == 2


def test_a_package_that_fails_verification_does_not_go_live(teacher, revise):
    package = revise({"data/secret/1.ans": "0\n"})
    assert package.state == "refused" and live() != package
    assert "reference.py" in teacher.read("/teach/problems/sum/")
    assert teacher.post(f"/teach/packages/{package.pk}/rejudge").status_code == 404


def test_a_rejudge_changes_nothing_until_it_is_applied(teacher, ann, bob, revise, box):
    first = ann.solve("sum", ABSOLUTE)["id"]
    package = revise({"data/secret/2.in": "3 4\n"})
    assert package.state == "verified" and live() != package
    teacher.post(f"/teach/packages/{package.pk}/rejudge")
    apply = f"/teach/rejudges/{Rejudge.objects.get().pk}/apply"
    assert "still being tried" in teacher.post(apply, follow=True).text

    meanwhile = bob.send("sum", ABSOLUTE).json()["id"]
    on_the_old_package = queue.claim(packages=True)
    assert on_the_old_package.submission.problem.live != package
    work()
    preview = teacher.read("/teach/problems/sum/rejudge/")
    assert "Grades that would change: 2" in preview and "Анна" in preview
    assert ann.result(first)["verdict"] == "WA" and live() != package

    teacher.post(apply)
    judging.run(on_the_old_package, box, queue.Lease(on_the_old_package))
    assert [ann.result(first)["points"], bob.result(meanwhile)["points"]] == [100, 100]
    assert live() == package and Judgement.objects.count() == 2 and not Job.objects.exists()


def test_a_discarded_rejudge_leaves_no_trace(teacher, ann):
    before = ann.solve("sum", RIGHT)
    teacher.post(f"/teach/packages/{live().pk}/rejudge")
    work()
    teacher.post(f"/teach/rejudges/{Rejudge.objects.get().pk}/discard")
    assert ann.result(before["id"]) == before and Judgement.objects.count() == 1


def test_a_new_best_known_rescores_old_and_new_submissions_without_running(teacher, ann, bob):
    good, better = ann.solve("pick", picker(2)), bob.solve("pick", picker(3))
    assert good["points"] == better["points"] == 100
    assert 'name="secret/1" value="20.0"' in teacher.read("/teach/problems/pick/best/")
    response = teacher.post("/teach/problems/pick/best/", {"secret/1": "20"}, follow=True)
    assert "points changed: 1" in response.text and not Job.objects.exists()
    assert [ann.result(good["id"])["points"], bob.result(better["id"])["points"]] == [75, 100]
    assert ann.solve("pick", picker(2))["points"] == 75
    teacher.post("/teach/problems/pick/best/", {"secret/1": "60"})
    assert ann.result(good["id"])["points"] == 100


def test_assigned_bundled_cases_are_pointed_out(teacher):
    package, bundled = live(), read_problem(BUNDLED / "laptime")
    assert "public" not in teacher.read("/teach/assignments/")
    describe(package, bundled)
    package.save()
    page = teacher.read("/teach/assignments/")
    assert f"{len(bundled.cases) - len(bundled.samples)} secret cases are public" in page
    assert "Make private cases" in page


def test_salting_replaces_the_generated_secret_cases(teacher, ann):
    teacher.post(f"/teach/packages/{live().pk}/salt")
    work()
    assert live().salt, Package.objects.first().report
    salted = shelf.unpacked(live()) / "data"
    files = ("sample/1.in", "secret/1.in", "secret/3.in", "secret/3.ans")
    same = [(salted / f).read_bytes() == (PACKAGES / "sum/data" / f).read_bytes() for f in files]
    assert same == [True, True, False, False]
    assert ann.solve("sum", RIGHT)["verdict"] == "AC"


def test_a_problem_can_be_deleted_only_while_nobody_has_submitted(teacher, ann):
    ann.send("sum", RIGHT)
    for problem in Problem.objects.all():
        teacher.post(f"/admin/web/problem/{problem.pk}/delete/", {"post": "yes"})
    assert [problem.name for problem in Problem.objects.all()] == ["sum"]
