"""Uploading packages, and changing results afterwards."""

import shutil
import zipfile
from io import BytesIO

import pytest

from checker.package.catalogue import BUNDLED
from checker.package.read import read_problem
from checker.web.models import Change, Job, Judgement, Package, Problem, Rejudge, Task
from checker.web.problems import package_store
from checker.web.problems.verifying import fill_in_page_data
from checker.web.submissions import judging
from checker.web.work import queue
from tests.web.course import ABSOLUTE, PACKAGES, RIGHT, picker, upload, work

pytestmark = pytest.mark.long


@pytest.fixture
def revise(teacher, tmp_path):
    """Uploads a package with some files changed, and has it verified."""

    def send(files, problem="sum"):
        root = shutil.copytree(PACKAGES / problem, tmp_path / problem, dirs_exist_ok=True)
        for name, text in files.items():
            (root / name).parent.mkdir(exist_ok=True)
            (root / name).write_text(text)
        form = {"package": upload("sum (1).zip", package_store.zipped(root)), "name": problem}
        assert teacher.post("/teach/problems/", form).url.endswith(f"/teach/problems/{problem}/")
        work()
        return Package.objects.first()

    return send


def rescore(teacher, costs):
    """Returns the preview."""
    page = teacher.post("/teach/problems/pick/best/", costs).url
    work()
    preview = teacher.read(page)
    teacher.post(f"/teach/rejudges/{Rejudge.objects.get(open=True).pk}/apply")
    work()
    return preview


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
    work()
    last = bob.send("sum", ABSOLUTE + "#").json()["id"]
    on_the_old_package = queue.claim()
    assert on_the_old_package.submission.problem.live != package
    preview = teacher.read("/teach/problems/sum/rejudge/")
    assert "Grades that would change: 2" in preview and "Анна" in preview
    assert ann.result(first)["verdict"] == "WA" and live() != package

    teacher.post(apply)
    judging.run(on_the_old_package, box, queue.Lease(on_the_old_package))
    work()
    assert [teacher.result(pk)["points"] for pk in (first, meanwhile, last)] == [100, 100, 100]
    assert Change.objects.filter(kind="grade", cause="rejudge", actor=teacher.user).count() == 2
    assert live() == package and Judgement.objects.count() == 3 and not Job.objects.exists()


def test_a_discarded_rejudge_leaves_no_trace(teacher, ann):
    before = ann.solve("sum", RIGHT)
    teacher.post(f"/teach/packages/{live().pk}/rejudge")
    work()
    teacher.post(f"/teach/rejudges/{Rejudge.objects.get().pk}/discard")
    work()
    assert ann.result(before["id"]) == before and Judgement.objects.count() == 1


def test_the_classs_highest_value_is_offered_as_the_best_known(teacher, ann, revise):
    data = {"secret/1.in": "20 40 60 100\n", "secret/2.in": "2 6 10 10\n", "sample/1.in": "1 3 5\n"}
    files = {f"data/{name}": text for name, text in data.items()}
    revise(files | {"sokol.yaml": "score: {goal: max}\n"}, "pick")
    good = ann.solve("pick", picker(2))
    ann.solve("pick", picker(3))
    assert 'name="secret/1" value="100.0" min="20.0"' in teacher.read("/teach/problems/pick/best/")
    rescore(teacher, {"secret/1": "100"})
    assert ann.result(good["id"])["points"] == 75


def test_a_new_best_known_rescores_old_and_new_submissions_without_running(teacher, ann, bob):
    ann.solve("pick", picker(1))  # which shows that the validator scores linearly
    good, better = ann.solve("pick", picker(2)), bob.solve("pick", picker(3))
    assert good["points"] == better["points"] == 100
    assert 'name="secret/1" value="20.0"' in teacher.read("/teach/problems/pick/best/")
    times = [each.result.cases[0].wall_s for each in Judgement.objects.all()]
    assert "Submissions that would change: 2 of 3" in rescore(teacher, {"secret/1": "20"})
    assert [each.result.cases[0].wall_s for each in Judgement.objects.all()] == times
    assert [ann.result(good["id"])["points"], bob.result(better["id"])["points"]] == [75, 100]
    assert ann.solve("pick", picker(2))["points"] == 75
    rescore(teacher, {"secret/1": "60"})
    assert ann.result(good["id"])["points"] == 100


def test_assigned_bundled_cases_are_pointed_out(teacher):
    package, bundled = live(), read_problem(BUNDLED / "laptime")
    assert "public" not in teacher.read("/teach/assignments/")
    fill_in_page_data(package, bundled)
    package.save()
    page = teacher.read("/teach/assignments/")
    assert f"{sum(case.graded for case in bundled.cases)} secret cases are public" in page
    assert "Make private cases" in page


def test_salting_replaces_the_generated_secret_cases(teacher, ann):
    teacher.post(f"/teach/packages/{live().pk}/salt")
    work()
    assert live().salt, Package.objects.first().report
    salted = package_store.unpacked(live()) / "data"
    files = ("sample/1.in", "secret/1.in", "secret/3.in", "secret/3.ans")
    same = [(salted / f).read_bytes() == (PACKAGES / "sum/data" / f).read_bytes() for f in files]
    assert same == [True, True, False, False]
    assert ann.solve("sum", RIGHT)["verdict"] == "AC"


def test_a_problem_can_be_deleted_only_while_nobody_has_submitted(teacher, ann):
    ann.send("sum", RIGHT)
    for problem in Problem.objects.all():
        teacher.post(f"/teach/problems/{problem}/delete")
    assert [problem.name for problem in Problem.objects.all()] == ["sum"]


def test_a_package_with_a_rule_of_its_own_is_not_rescored(teacher, ann, revise):
    validator = (PACKAGES / "pick/output_validator/validate.py").read_text()
    ratio = validator.replace("(baseline - cost) / (baseline - best)", "best / cost")
    files = {"output_validator/validate.py": ratio, "data/secret/test_group.yaml": "max_score: 40"}
    assert revise(files, "pick").state == "verified"
    result = ann.solve("pick", picker(0))
    assert (result["score"], result["points"]) == (16, 40)
    response = teacher.post("/teach/problems/pick/best/", {"secret/1": "20"})
    assert "cannot be rescored" in response.text and not Rejudge.objects.exists()


def test_a_new_statement_goes_live_with_the_same_cases_grades_and_best_costs(teacher, ann, revise):
    teacher.post(f"/teach/packages/{live().pk}/salt")
    work()
    Package.objects.filter(pk=live().pk).update(best={"secret/1": 1})
    before, salted = ann.solve("sum", RIGHT), live()
    texts = {"statement/problem.en.md": "Mended.\n", "solution/solution.en.md": "Just add.\n"}
    assert revise(texts) == live() != salted and "Mended." in ann.read("/problems/sum/")
    assert (live().salt, live().best) == (salted.salt, salted.best)
    assert ann.result(before["id"]) == before and not Job.objects.exists()
    cases = [package_store.problem_of(each).cases for each in (salted, live())]
    assert [case.read_input() for case in cases[0]] == [case.read_input() for case in cases[1]]

    assert ann.get("/problems/sum/editorial/").status_code == 404
    assert "Just add." in teacher.read("/problems/sum/editorial/")
    Task.objects.update(editorial_released=True)
    assert "Just add." in ann.read("/problems/sum/editorial/")


def test_adopted_costs_carry_over_to_the_cases_that_a_new_version_keeps(teacher, ann, revise):
    ann.solve("pick", picker(1))
    rescore(teacher, {"secret/1": "20", "secret/2": "5"})
    package = revise({"data/secret/2.in": "50 40 10 10\n"}, "pick")
    teacher.post(f"/teach/packages/{package.pk}/rejudge")
    assert Rejudge.objects.get(open=True).best == {"secret/1": 20}


def test_published_cases_are_replaced_unless_the_instructor_keeps_them(teacher):
    renamed = upload("mine.zip", package_store.zipped(BUNDLED / "laptime"))
    teacher.post("/teach/problems/", {"package": renamed})
    teacher.post("/teach/problems/", {"bundled": "laptime"})
    teacher.post("/teach/problems/", {"bundled": "labeling", "public": "on"})
    salted = {p.problem.name: bool(p.salt) for p in Package.objects.all()[:3]}
    assert salted == {"mine": True, "laptime": True, "labeling": False}


def test_a_rescore_reaches_what_is_being_judged(teacher, ann, bob, monkeypatch):
    ann.solve("pick", picker(1))
    teacher.post("/teach/problems/pick/best/", {"secret/1": "20"})
    work()
    apply, judge = f"/teach/rejudges/{Rejudge.objects.get().pk}/apply", judging.judge_handin

    def meanwhile(*args, **options):
        teacher.post(apply)
        return judge(*args, **options)

    monkeypatch.setattr(judging, "judge_handin", meanwhile)
    assert bob.solve("pick", picker(2))["points"] == 75
