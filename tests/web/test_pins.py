"""Grades that release 0.2.0 gave by an old rule. `stored/README.md` tells each student's story."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from django.db.models import F

from checker.course.outcome import WITH_SOURCE
from checker.web.final import schedule
from checker.web.models import (
    Change,
    Extension,
    FinalEntry,
    Job,
    Mark,
    Picture,
    Pin,
    Rejudge,
    Submission,
    Void,
)
from tests.web.course import Person, exported, work
from tests.web.finals import run_jobs
from tests.web.releases import open_upgraded, upgrade_here
from tests.web.test_stored import apply_preview

pytestmark = pytest.mark.long

SPRING = "/courses/spring/teach"
PINNED = ["s10", "s5", "s6", "s7", "s8"]


@pytest.fixture(scope="module")
def upgraded(snapshot):
    open_upgraded("0.2.0")
    connection.ensure_connection()
    with closing(sqlite3.connect(":memory:")) as copy:
        connection.connection.backup(copy)
        yield copy


@pytest.fixture
def teacher(upgraded):
    connection.ensure_connection()
    upgraded.backup(connection.connection)
    return Person("teacher")


def split_grades(teacher):
    return {login: row["split"] for login, row in exported(teacher, "spring").items()}


def queued_runs():
    runs = Job.objects.filter(kind=Job.Kind.FINAL_RUN)
    return sorted(runs.values_list("submission__student__username", flat=True))


def test_late_work_runs_only_once_the_instructor_applies_the_new_rule(teacher, box):
    pins = Pin.objects.filter(problem__course__slug="spring")
    assert sorted(pins.values_list("student__username", flat=True)) == PINNED
    before, recorded = split_grades(teacher), Change.objects.count()
    schedule.sweep()
    assert queued_runs() == ["s17", "s18"]  # as 0.2.0 would have run them
    assert split_grades(teacher) == before and Change.objects.count() == recorded
    assert "give others: 5" in teacher.read(f"{SPRING}/") and before["s5"] == "0"
    assert teacher.read(f"{SPRING}/new-rules/").count("counts in place of") == 5
    late = Submission.objects.filter(student__username="s5", problem__name="split").first()
    assert "The grade for this problem is 0" in Person("s5").read(f"/submissions/{late.pk}/")

    teacher.post(f"{SPRING}/new-rules/")
    Job.objects.all().delete()
    schedule.sweep()
    assert queued_runs() == sorted([*PINNED, "s17", "s18"])
    run_jobs(box)
    after = split_grades(teacher)
    assert all(float(after[login]) > float(before[login]) for login in PINNED)
    assert {login for login in after if after[login] != before[login]} <= {*PINNED, "s17", "s18"}
    assert Change.objects.filter(kind="grade", cause="new_rule", actor=teacher.user).count() == 5
    assert "before the upgrade" not in teacher.read(f"{SPRING}/")


def test_an_archive_keeps_its_old_grade(teacher):
    teacher.post("/courses/autumn/teach/new-rules/")
    assert exported(teacher, "autumn")["s2"]["split"] == "0"


def test_a_pin_outlasts_a_comment_and_ends_with_a_decision(teacher):
    student = Person("s2").user
    own = student.submissions.filter(problem__course__slug="course", problem__name="sum").first()
    teacher.post(
        f"/submissions/{own.pk}/comments", {"file": own.filename, "line": 1, "text": "So."}
    )
    assert own.comments.exists() and exported(teacher)["s2"]["sum"] == "80"
    page = f"/teach/students/{student.pk}/grades/sum/"
    teacher.post(page, {"points": 5, "reason": "So."})
    teacher.post(page, {"withdraw": ""})
    assert exported(teacher)["s2"]["sum"] == "90"


def test_a_decision_also_ends_a_pin_whose_new_grade_is_not_yet_known(teacher):
    Job.objects.all().delete()
    page, before = f"/teach/students/{Person('s2').user.pk}/grades/ratio/", exported(teacher)
    teacher.post(page, {"points": 5, "reason": "So."})
    teacher.post(page, {"withdraw": ""})
    work()
    after = exported(teacher)
    assert (before["s2"]["ratio"], after["s2"]["ratio"]) == ("12", "30")
    assert after["s1"] == before["s1"]


def test_a_linear_rescore_is_undone_by_a_rejudge(teacher):
    Job.objects.all().delete()
    Rejudge.objects.update(open=False)
    before, page = exported(teacher), teacher.read("/teach/")
    assert "rescored linearly" in page and "keep the costs" not in page
    assert "Grades that would change: 0" not in apply_preview(teacher, "pick")
    assert exported(teacher) != before and "rescored linearly" not in teacher.read("/teach/")


def test_stored_decisions_get_their_makers_ranks(teacher):
    def instructors(rows, student):
        found = rows.filter(**{f"{student}__memberships__course__slug": "spring"})
        return dict(found.values_list(f"{student}__username", "by_instructor"))

    voids = instructors(Void.objects.filter(submission__problem__name="sum"), "submission__student")
    assert voids == {"s9": True, "s10": False, "s11": True}
    assert instructors(Mark.objects.filter(problem__name="sum"), "student") == {
        "s9": False,
        "s11": False,
    }
    on_sum = Extension.objects.filter(
        task__problem__name="sum", task__problem__course__slug="spring"
    )
    assert instructors(on_sum, "student") == {"s13": False, "s14": True}
    page = teacher.read(f"{SPRING}/students/{Person('s9').user.pk}/grades/sum/")
    assert "hides that these submissions are void" in page


def test_a_decision_is_an_instructors_if_its_maker_was_one_then(course):
    upgrade_here(
        "0.2.0",
        "INSERT INTO web_change (course_id, created, kind, person_id, subject, before, after,"
        " cause, reason) SELECT course_id, '2030-01-01', 'role', user_id, '', '\"instructor\"',"
        " '\"assistant\"', '', '' FROM web_membership WHERE role = 'assistant'",
    )
    for table in (Mark, Void, Extension):
        assert not table.objects.filter(by_instructor=False).exists()


def test_old_pictures_stay_out_of_galleries_and_linear_scores_serve_no_more(teacher):
    drawn = Picture.objects.filter(name__contains="teamimage", judgement__isnull=False)
    names = drawn.exclude(judgement__package__origin="Sokol").values_list("name", flat=True)
    assert names and all(name.startswith(WITH_SOURCE) for name in names)
    linear = Submission.objects.filter(
        problem__in=Pin.objects.filter(awaits="rejudge").values("problem")
    )
    assert set(linear.values_list("digest", flat=True)) == {""}


def test_a_finished_final_test_binds_though_earlier_work_met_a_judge_error(course):
    first = (
        "(SELECT min(s.id) FROM web_submission s JOIN web_finalentry e"
        " ON e.student_id = s.student_id AND e.problem_id = s.problem_id AND e.entered_id > s.id"
        " GROUP BY e.id)"
    )
    upgrade_here("0.2.0", f"UPDATE web_judgement SET verdict = 'JE' WHERE submission_id IN {first}")
    entries = FinalEntry.objects.filter(entered__created__lte=F("deadline"))
    assert entries.filter(student__submissions__judgements__verdict="JE").exists()
    assert all(entry.seen >= entry.entered_id for entry in entries)
