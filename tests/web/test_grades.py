import io
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from checker.web.grades.gradebook import assignment_grades
from checker.web.models import (
    Assignment,
    Change,
    Extension,
    Group,
    Submission,
    Task,
    User,
)
from tests.web.course import ABSOLUTE, PRODUCT, exported, join, judged, upload, watch_platform
from tests.web.forms import applied

DUE = datetime(2026, 3, 1, 18, 0, tzinfo=UTC)  # 23:00 in Almaty
DAY, SECOND = timedelta(days=1), timedelta(seconds=1)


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


def test_a_groups_deadline_replaces_the_problems_and_every_change_is_on_record(teacher, ann, bob):
    Task.objects.update(deadline=DUE)
    for student in (ann.user, bob.user):
        judged(student, "sum", 100, DUE - DAY / 2)
    platform_is_told = watch_platform(Assignment.objects.get())
    form = {"group": Group.objects.get(name="A").pk, "deadline": "2026-02-28T23:00"}
    applied(teacher, "/teach/assignments/1/groups/", form)
    assert assignment_grades(Assignment.objects.get()) == {ann.user.pk: 45, bob.user.pk: 50}
    assert platform_is_told()
    moved = Change.objects.get(kind="grade")
    assert (moved.actor, moved.person, moved.before, moved.after) == (
        teacher.user,
        ann.user,
        100,
        90,
    )
    assert "28 Feb 2026, 23:00 UTC+05" in teacher.read("/teach/changes/")
    assert "28 Feb 2026" in ann.read("/") and "28 Feb 2026" not in bob.read("/")


def test_editing_an_assignment_is_on_record(teacher, ann):
    judged(ann.user, "sum", 100, DUE + DAY)
    form = {"title": "Week 1", "opens": "2026-01-01T00:00", "late_penalty": 20}
    form |= {
        "tasks-TOTAL_FORMS": 2,
        "tasks-INITIAL_FORMS": 2,
        "tasks-0-deadline": "2026-03-01T23:00",
    }
    form |= {"tasks-0-id": 1, "tasks-0-weight": 1, "tasks-1-id": 2, "tasks-1-weight": 1}
    applied(teacher, "/teach/assignments/1/", form | {"tasks-1-DELETE": "on"})
    kinds = Change.objects.filter(actor=teacher.user).values_list("kind", flat=True)
    assert sorted(kinds) == ["assignment", "deadline", "grade", "late_penalty", "opens"]
    applied(teacher, "/teach/assignments/1/delete")
    assert (Change.objects.first().before, Change.objects.first().after) == (80, None)


def test_the_gradebook_sorts_filters_and_keeps_those_who_left(course, teacher, ann, bob):
    for login, name in (("k", "Қайрат"), ("e", "Әлия"), ("ya", "Яна"), ("b", "Борис")):
        judged(join(course, login, name=name, groups=["C"]), "pick", 99.996 if login == "k" else 5)
    assert list(exported(teacher)) == ["bob", "ann", "e", "b", "k", "ya"]
    assert exported(teacher)["k"]["pick"] == "99.99"
    page = teacher.read(f"/teach/?sort=-task-2&group={Group.objects.get(name='C').pk}")
    assert page.index("Қайрат") < page.index("Әлия") and "Анна" not in page
    gone = User.objects.get(username="ya")
    teacher.post(f"/teach/students/{gone.pk}/edit/", {"role": "student", "name": "Яна"})
    assert [exported(teacher)["ya"][key] for key in ("pick", "total: Week 1", "status")] == [
        "5",
        "2.5",
        "left",
    ]
    book = teacher.get("/api/courses/course/gradebook").json()
    assert book["students"][-1]["assignments"] == {"1": 2.5}


def test_the_class_page_has_the_spread_the_mistakes_and_who_has_not_started(teacher, ann):
    ann.solve("sum", PRODUCT), ann.solve("sum", PRODUCT)
    _totals, first, second = teacher.read("/teach/class/").split("<h2>")[1:]
    assert "the numbers are multiplied" in first and ">1</a></td>" in first
    assert "Have not started: 1" in first and "Bob" in first and "Have not started: 2" in second
    assert "Анна" not in teacher.read("/teach/?not_started=1")


WORKSHEET = """Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 31,Анна,ann@example.edu,,,20.00,Yes,-,
"""  # noqa: E501


def test_grades_and_feedback_go_back_in_moodles_files(teacher, ann, bob):
    ann.solve("sum", ABSOLUTE), bob.solve("sum", ABSOLUTE)
    Task.objects.update(partial=True)

    def send(**fields):
        return teacher.post("/teach/return/", {"file": upload("w.csv", WORKSHEET), **fields})

    assert "Such as: Bob" in send(work="task-1").text
    assert ",6.67,20.00," in send(work="assignment-1", skip_missing="on").getvalue().decode()
    pages = zipfile.ZipFile(
        io.BytesIO(send(work="task-1", skip_missing="on", feedback="").getvalue())
    )
    [name] = pages.namelist()
    assert "_31_assignsubmission_file" in name and b"7310003" not in pages.read(name)
    teams = upload("w.csv", WORKSHEET.replace("Status,", "Status,Group,").replace(",,,", ",,A,,"))
    assert "team assignment" in send(work="task-1", skip_missing="on", feedback="", file=teams).text
    text = WORKSHEET.replace("Status,", "Tila,Ryhmä,").replace(",,,", ",,A,,")
    refused = send(work="task-1", skip_missing="on", feedback="", file=upload("w.csv", text))
    assert "“Ryhmä” holds teams" in refused.text
