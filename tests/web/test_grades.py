import csv
import io
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from checker.web.grades import penalty
from checker.web.models import Assignment, Extension, Judgement, Submission, Task, User
from tests.web.course import ABSOLUTE, judged

DUE = datetime(2026, 3, 1, 18, 0, tzinfo=UTC)  # 23:00 in Almaty
DAY, SECOND = timedelta(days=1), timedelta(seconds=1)


def exported(teacher):
    text = teacher.read("/teach/gradebook.csv")
    assert text.startswith("\ufeff")
    return {row["login"]: row for row in csv.DictReader(io.StringIO(text[1:]))}


@pytest.mark.parametrize(
    ("late", "percent"),
    [(-DAY, 0), (0 * DAY, 0), (SECOND, 30), (DAY, 30), (DAY + SECOND, 60), (9 * DAY, 100)],
)
def test_each_day_begun_costs_the_penalty(late, percent):
    assert penalty(DUE + late, DUE, 30) == percent


@given(st.lists(st.timedeltas(-99 * DAY, 99 * DAY), min_size=2, max_size=2), st.integers(0, 100))
def test_later_never_costs_less(delays, rate):
    sooner, later = (penalty(DUE + delay, DUE, rate) for delay in sorted(delays))
    assert 0 <= sooner <= later <= 100


def test_the_best_counts_after_the_penalty_and_an_extension_lifts_it(teacher, ann, bob):
    Task.objects.update(deadline=DUE)
    Task.objects.filter(problem__name="pick").update(weight=3)
    for student in (ann.user, bob.user):
        judged(student, "pick", 85, DUE)
        judged(student, "pick", 100, DUE + DAY + SECOND)
        judged(student, "pick", 10, DUE + 2 * DAY)
    task = Task.objects.get(problem__name="pick")
    teacher.post(
        f"/teach/students/{bob.user.pk}/", {"task": task.pk, "deadline": "2026-03-02T23:00"}
    )
    assert Extension.objects.get().deadline == DUE + DAY
    rows = exported(teacher)
    assert (rows["ann"]["name"], rows["ann"]["sum"]) == ("Анна", "")
    assert [float(rows["ann"][column]) for column in ("pick", "total")] == [85, 63.75]
    assert float(rows["bob"]["pick"]) == 90
    assert "2 Mar 2026, 23:00 UTC+05 (extended)" in bob.read("/")
    Task.objects.update(deadline=DUE + 5 * DAY)
    assert float(exported(teacher)["bob"]["pick"]) == 100


def test_points_for_each_case_need_no_rejudge(teacher, ann):
    assert ann.solve("sum", ABSOLUTE)["points"] == 0
    Task.objects.update(partial=True)
    assert float(exported(teacher)["ann"]["sum"]) == 66.67


def test_a_name_stays_text(teacher):
    User.objects.filter(username="bob").update(name="=1+1<b>")
    assert not exported(teacher)["bob"]["name"].startswith("=")
    assert "<b>" not in teacher.read("/teach/") + teacher.read("/teach/students/")


def test_a_problem_is_in_one_assignment_at_most(teacher):
    form = {"title": "Again", "opens": "2026-01-01T00:00", "late_penalty": 0}
    form |= {"tasks-TOTAL_FORMS": 1, "tasks-INITIAL_FORMS": 0, "tasks-0-weight": 1}
    response = teacher.post("/teach/assignments/new/", form | {"tasks-0-problem": 1})
    assert "already in an assignment" in response.text and Assignment.objects.count() == 1


def new_assignment(teacher, opens, deadline):
    Assignment.objects.all().delete()
    form = {"title": "Lab", "opens": opens, "late_penalty": 10, "tasks-0-deadline": deadline}
    form |= {"tasks-TOTAL_FORMS": 1, "tasks-INITIAL_FORMS": 0, "tasks-0-weight": 1}
    return teacher.post("/teach/assignments/new/", form | {"tasks-0-problem": 1})


@pytest.mark.parametrize("slip", ["0001-01-01T00:00", "0027-03-01T23:59", "9999-12-31T23:59"])
def test_a_mistyped_year_is_refused(teacher, ann, slip):
    Task.objects.update(deadline=DUE)
    form = {"task": Task.objects.first().pk, "deadline": slip}
    assert "errorlist" in teacher.post(f"/teach/students/{ann.user.pk}/", form).text
    assert not Extension.objects.exists()
    for opens, deadline in ((slip, ""), ("2026-01-01T00:00", slip)):
        assert "Give a year" in new_assignment(teacher, opens, deadline).text
        assert not Assignment.objects.exists()


@pytest.mark.parametrize(("year", "warned"), [(2026, True), (2027, False)])
def test_a_deadline_before_the_opening_is_pointed_out(teacher, year, warned):
    page = new_assignment(teacher, "2026-12-20T09:00", f"{year}-01-10T23:59").text
    assert Task.objects.get().deadline.year == year
    assert ("before the assignment opens" in page + teacher.read("/teach/assignments/")) == warned


def test_a_submission_late_by_seconds_shows_them(ann):
    Task.objects.update(deadline=DUE)
    sent = ann.solve("sum", ABSOLUTE)["id"]
    Submission.objects.update(created=DUE + 30 * SECOND)
    page = ann.read(f"/submissions/{sent}/")
    assert "1 Mar 2026, 23:00:30 UTC+05" in page and "for lateness" in page


def test_the_query_count_is_the_same_for_200_students_and_2000(teacher):
    tasks, counts = list(Task.objects.all()), []
    for numbers in (range(200), range(200, 2000)):
        students = User.objects.bulk_create(User(username=f"s{number}") for number in numbers)
        pairs = [(student, task) for student in students for task in tasks]
        submissions = Submission.objects.bulk_create(
            Submission(student=student, problem=task.problem) for student, task in pairs
        )
        Judgement.objects.bulk_create(
            Judgement(submission=s, package=s.problem.live, points=50, partial_points=50, data={})
            for s in submissions
        )
        Extension.objects.bulk_create(Extension(student=s, task=t, deadline=DUE) for s, t in pairs)
        with CaptureQueriesContext(connection) as queries:
            for path in (
                "/teach/",
                "/teach/students/",
                "/problems/pick/leaderboard/",
                "/submissions/",
            ):
                teacher.read(path)
            assert float(exported(teacher)[f"s{numbers[-1]}"]["total"]) == 50
        counts.append(len(queries))
    assert counts[0] == counts[1]
