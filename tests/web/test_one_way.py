"""A hand-in has one outcome, whether `grade`, the server or the final test judges it."""

import csv
import io
import json
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from checker.cli.commands import grade as grade_command
from checker.judge import judge
from checker.submission.choose import SampleOutcome
from checker.web import limits
from checker.web.final import running, schedule
from checker.web.models import FinalResult, FinalSet, Job, Judgement, Submission, Task
from checker.web.work import queue
from tests.submission.files import PYCHARM, notebook, write, zipped
from tests.web.course import PACKAGES, Person, join, upload
from tests.web.finals import (
    HOUR,
    REFERENCE,
    first_jobs,
    grade,
    run_jobs,
    sent,
    set_deadline,
    work_all,
)

pytestmark = pytest.mark.long

CRASH = notebook("x = 1", "raise KeyError(x)")
PADDING = "#" * 70_000 + "\n"
STUB = {"main.py": "print(0)", "lab.ipynb": "{", "lab.rar": "Rar!"}
# By login: the file's name and contents, the verdict and the points.
CORPUS = {
    "plain": ("main.py", REFERENCE, "AC", 100),
    "report": ("lab.zip", zipped({"my/Решение.py": REFERENCE, "report.pdf": "%PDF"}), "AC", 100),
    "two": ("lab.zip", zipped({"main.py": PYCHARM, "lab1.py": REFERENCE}), "AC", 100),
    "tie": ("lab.zip", zipped({"a.py": REFERENCE, "b.py": REFERENCE + "x = 1"}), "DOUBLED", None),
    "stub": ("lab.zip", zipped(STUB), "WA", None),
    "long": (
        "lab.zip",
        zipped({"main.py": PADDING + "import b", "b.py": PADDING}),
        "UNREADABLE",
        None,
    ),
    "ivanov": ("ivanov.ipynb", CRASH, "RTE", 0),
    "petrov": ("petrov.ipynb", CRASH, "RTE", 0),
    "syntax": ("main.py", "(", "CE", 0),
}


@pytest.fixture
def course(course_with_split):
    return course_with_split


def graded(source):
    """The rows of `sokol grade`, by student."""
    arguments = [str(PACKAGES / "split"), str(source), "--csv", str(out := Path(f"{source}.csv"))]
    done = CliRunner().invoke(grade_command, arguments)
    assert done.exit_code == 0, done.output
    return {row["student"]: row for row in csv.DictReader(io.StringIO(out.read_text("utf-8")))}


def downloaded(teacher, folder):
    return write(folder, {"all.zip": teacher.get("/teach/submissions.zip").getvalue()}) / "all.zip"


def test_awkward_hand_ins_have_the_same_outcomes_everywhere(course, teacher, box, tmp_path):
    people = {login: Person(join(course, login).username) for login in CORPUS}
    ids = {
        who: people[who].send("split", row[1], row[0]).json()["id"] for who, row in CORPUS.items()
    }
    run_jobs(box)
    for pk in ids.values():  # also those that would not be entered, for having no grade
        Job.objects.create(
            kind=Job.Kind.FINAL_RUN, submission_id=pk, final_set=FinalSet.objects.get()
        )
    run_jobs(box)
    folder = write(tmp_path / "class", {f"{who}/{row[0]}": row[1] for who, row in CORPUS.items()})
    classes = graded(folder), graded(downloaded(teacher, tmp_path))
    for who, (_name, _data, verdict, points) in CORPUS.items():
        for rows in classes:
            score = rows[who]["score"]
            assert (rows[who]["verdict"], float(score) if score else None) == (verdict, points), who
        shown, final = people[who].result(ids[who]), FinalResult.objects.get(submission=ids[who])
        verdict = "CE" if verdict in ("DOUBLED", "UNREADABLE") else verdict
        assert (shown["verdict"], shown["points"]) == (verdict, pytest.approx(points)), who
        assert (final.result.verdict, final.points) == (verdict, pytest.approx(points)), who

    stub = people["stub"].result(ids["stub"])
    for said in (*(rows["stub"]["note"] for rows in classes), str(stub["left_out"])):
        assert "lab.ipynb is not a notebook" in said and "lab.rar is not a zip" in said
    page = people["stub"].read(f"/submissions/{ids['stub']}/?lang=ru")
    assert "lab.rar" in page and "is not a zip" not in page and "no grade" in stub["notes"][0]
    assert "to settle: 3" in teacher.read("/teach/")
    listed = teacher.read("/submissions/?ungraded=1")
    assert [who for who in ids if f"/submissions/{ids[who]}/" in listed] == ["tie", "stub", "long"]
    pages = [path.read_text("utf-8") for path in tmp_path.glob("*-feedback/petrov*.html")]
    final = FinalResult.objects.get(submission=ids["petrov"]).result
    for text in (*pages, people["petrov"].read(f"/submissions/{ids['petrov']}/"), str(final)):
        assert "petrov.ipynb" in text and "ivanov" not in text and "student-file" not in text
    assert len(pages) == 2 and Judgement.objects.get(submission=ids["petrov"]).seconds is None
    assert zipfile.ZipFile(tmp_path / "all.zip").read(f"split/report/{ids['report']}/report.pdf")


def test_a_student_who_sent_nothing_gets_0_in_the_worksheet_after_the_deadline(ann, teacher):
    worksheet = (
        "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Анна,,5\nParticipant 2,Bob,,5"
    )

    def grades():
        work = f"task-{Task.objects.get(problem__name='split').pk}"
        form = {"file": upload("w.csv", worksheet), "work": work}
        text = teacher.post("/teach/return/", form).getvalue().decode()
        return [row["Grade"] for row in csv.DictReader(io.StringIO(text))]

    sent(ann, REFERENCE)  # which is still to be judged
    set_deadline(hours_ago=-1)
    assert grades() == ["", ""]
    set_deadline(hours_ago=1)
    assert grades() == ["", "0.00"]


def test_the_language_chosen_in_the_editor_goes_with_the_download(ann, teacher, tmp_path):
    ann.post("/problems/split/", {"code": "import __pypy__\n" + REFERENCE, "language": "pypy"})
    assert graded(downloaded(teacher, tmp_path))["Анна"]["score"] == "100"


@pytest.fixture
def busy(monkeypatch):
    """While it holds a value, every run of a case is starved."""
    flag, judge_case = [True], judge.judge_case
    monkeypatch.setattr(
        judge, "judge_case", lambda *args: replace(judge_case(*args), starved=bool(flag))
    )
    monkeypatch.setattr(judge, "MOST_REPEATS_WHEN_STARVED", 0)
    return flag


def wait_out_pauses(box):
    Job.objects.update(held_until=None)
    run_jobs(box)


def test_a_starved_run_is_judged_again_and_never_reused(ann, bob, box, busy):
    first = sent(ann, first_jobs(2))
    run_jobs(box)
    assert "judged again" in str(ann.result(first)["notes"])
    busy.clear()
    second = sent(bob, first_jobs(2))
    run_jobs(box)
    assert Judgement.objects.get(submission=second).seconds
    wait_out_pauses(box)
    assert not any(case.starved for each in Judgement.objects.all() for case in each.result.cases)
    assert "judged again" not in str(ann.result(first)["notes"]) and not Job.objects.exists()


def test_a_run_that_stays_starved_is_no_grade_and_staff_can_retry_it(ann, teacher, box, busy):
    pk = sent(ann, first_jobs(2))
    for _attempt in range(limits.JOB_ATTEMPTS):
        assert "for you to settle" not in teacher.read("/teach/")
        wait_out_pauses(box)
        assert ann.result(pk)["points"] is None
    assert "The judge failed on 1 submission" in teacher.read("/teach/")
    assert "too busy" in teacher.read(f"/submissions/{pk}/")
    assert not Job.objects.filter(submission=pk).exists()
    busy.clear()
    teacher.post("/teach/retry")
    run_jobs(box)
    assert ann.result(pk)["points"] > 0


def test_a_starved_final_run_never_becomes_the_grade(ann, teacher, box, busy):
    busy.clear()
    sent(ann, first_jobs(2), hours_ago=2)
    run_jobs(box)
    busy.append(True)
    set_deadline(hours_ago=1)
    work_all(box)
    assert grade(teacher, "ann")[1] == "provisional" and Job.objects.exists()
    Job.objects.update(attempts=limits.JOB_ATTEMPTS - 1)
    wait_out_pauses(box)
    assert grade(teacher, "ann")[1] == "provisional" and "has failures" in teacher.read("/teach/")
    busy.clear()
    schedule.retry(teacher.user.memberships.get(), Submission.objects.get().problem)
    run_jobs(box)
    assert grade(teacher, "ann")[1] == "final"


@pytest.mark.parametrize("stored_by", ["this release", "0.2.0"])
def test_a_paused_final_run_keeps_the_entry_point_of_the_term(
    stored_by, ann, teacher, box, monkeypatch
):
    files = {"new/lab.py": REFERENCE.encode(), "other/lab.py": first_jobs(0).encode()}
    ann.send("split", zipped(files), "lab.zip")
    run_jobs(box)
    if stored_by == "0.2.0":
        as_release_0_2_stored(files, "Of several programs, new/lab.py was judged: it did best.")
    # From now on the samples could not tell the two apart.
    monkeypatch.setattr("checker.course.outcome.try_on_samples", lambda *args: SampleOutcome(1))
    Submission.objects.update(created=timezone.now() - 2 * HOUR)
    set_deadline(hours_ago=1)
    schedule.sweep()
    with monkeypatch.context() as patch:
        patch.setattr(queue, "someone_waits", lambda: True)
        running.run(job := queue.claim(), box, queue.Lease(job))
    assert len(FinalResult.objects.get(finished=False).result.cases) == 1
    run_jobs(box)
    assert grade(teacher, "ann")[:2] == (pytest.approx(100), "final")


def as_release_0_2_stored(files, advice):
    """Makes the only submission an old one, and upgrades it."""
    Submission.objects.get().files.all().delete()
    Submission.objects.update(source=zipped(files), entry="", entry_note=None)
    result = json.loads(zlib.decompress(Judgement.objects.get().data)) | {"advice": [advice]}
    Judgement.objects.update(data=zlib.compress(json.dumps(result).encode()))
    [step] = MigrationLoader(None).get_migration("web", "0011_entry_points").operations
    step.code(apps, SimpleNamespace(connection=connection))
